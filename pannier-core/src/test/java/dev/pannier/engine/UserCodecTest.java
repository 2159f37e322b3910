package dev.pannier.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.*;
import dev.pannier.inspect.StoredMessage;
import java.io.*;
import java.util.*;
import org.junit.jupiter.api.Test;

final class UserCodecTest {
  static class Entity {
    final Object id;

    Entity(Object id) {
      this.id = id;
    }
  }

  static final class LazyProxy extends Entity {
    final Thread session = Thread.currentThread();

    LazyProxy(Object id) {
      super(id);
    }
  }

  private static final Codec<Entity> BY_ID =
      new Codec<>() {
        @Override
        public void write(Entity value, ObjectOutput out) throws IOException {
          out.writeObject(value.id);
          out.writeUTF("from a later version");
        }

        @Override
        public Entity read(ObjectInput in) throws IOException, ClassNotFoundException {
          return new Entity(in.readObject());
        }
      };

  private final ObjectSerializer serializer =
      Pannier.builder().codecForSubclasses(Entity.class, BY_ID).build();

  @Test
  void codecCoversSubclassesAndSharesTheGraph() {
    Date id = new Date(1);
    Entity proxy = new LazyProxy(id);
    byte[] bytes = serializer.serialize(List.of(proxy, proxy, id));
    List<Object> copy = serializer.deserialize(bytes);
    assertThat(copy.get(0)).isExactlyInstanceOf(Entity.class).isSameAs(copy.get(1));
    assertThat(((Entity) copy.get(0)).id).isSameAs(copy.get(2));
    assertThat(StoredMessage.of(bytes).classNames()).containsExactly(Entity.class.getName());
  }

  @Test
  void exactCodecLeavesSubclassesAlone() {
    ObjectSerializer exact = Pannier.builder().allow("dev.**").codec(Entity.class, BY_ID).build();
    assertThatThrownBy(() -> exact.serialize(new LazyProxy(1)))
        .hasMessageEndingWith("(at LazyProxy.session)");
  }

  @Test
  void dataFromBeforeTheCodecReadsAndDataFromItNeedsIt() {
    Entity old = serializer.deserialize(Copies.SERIALIZER.serialize(new Entity(5)));
    assertThat(old.id).isEqualTo(5);
    assertThatThrownBy(() -> Copies.SERIALIZER.deserialize(serializer.serialize(old)))
        .isInstanceOf(IncompatibleClassException.class)
        .hasMessageContaining("was written by a codec");
  }
}
