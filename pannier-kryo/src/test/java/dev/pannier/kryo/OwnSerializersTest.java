package dev.pannier.kryo;

import static dev.pannier.kryo.Fixtures.KRYO;
import static dev.pannier.kryo.Fixtures.assertRefused;
import static dev.pannier.kryo.Fixtures.copy;
import static dev.pannier.kryo.Fixtures.kryoBuilder;
import static dev.pannier.kryo.Fixtures.listOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import dev.pannier.IncompatibleClassException;
import dev.pannier.ObjectSerializer;
import dev.pannier.UnavailableClassException;
import dev.pannier.kryo.Fixtures.Box;
import dev.pannier.kryo.Fixtures.Colour;
import dev.pannier.kryo.Fixtures.Point;
import dev.pannier.spi.Format;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class OwnSerializersTest {

  record Money(long cents) {}

  static final class MoneySerializer extends Serializer<Money> {
    @Override
    public void write(Kryo kryo, Output output, Money money) {
      output.writeLong(money.cents());
    }

    @Override
    public Money read(Kryo kryo, Input input, Class<? extends Money> type) {
      return new Money(input.readLong());
    }
  }

  private static ObjectSerializer with(Consumer<Kryo> setUp) {
    return kryoBuilder().format(KryoFormat.builder().configure(setUp).build()).build();
  }

  @Test
  void addingASerializerKeepsOldDataAndLackingItIsAnError() {
    ObjectSerializer own =
        kryoBuilder()
            .format(
                "kryo", KryoFormat.builder().register(Money.class, MoneySerializer::new).build())
            .build();
    Money money = new Money(5);
    assertThat(own.copy(money)).isEqualTo(money);
    assertThat(own.deserialize(KRYO.serialize(money), Money.class)).isEqualTo(money);
    assertThatThrownBy(() -> KRYO.deserialize(own.serialize(money)))
        .isInstanceOf(IncompatibleClassException.class)
        .hasMessageContaining("Register that serializer");
  }

  @Test
  void idsAndSettingsChangeNoByte() {
    ObjectSerializer own =
        with(
            kryo -> {
              kryo.setReferences(false);
              kryo.setRegistrationRequired(true);
              kryo.register(Point.class, 40);
              kryo.register(ArrayList.class);
            });
    Point point = new Point(1, "a");
    List<Object> value = listOf(point, point, new Money(1));
    assertThat(own.serialize(value)).isEqualTo(KRYO.serialize(value));
  }

  @Test
  void kryosOwnSerializersShareObjectsWithTheFormats() {
    ObjectSerializer own =
        with(kryo -> kryo.register(Box.class, new FieldSerializer<>(kryo, Box.class)));
    Box box = new Box(null);
    Ticket ticket = new Ticket();
    ticket.attachment = listOf(box, "a", Colour.GREEN, 1);
    box.value = ticket;
    List<Object> copy = own.copy(listOf(box, ticket));
    assertThat(((Box) copy.get(0)).value).isSameAs(copy.get(1));
    assertThat(((Ticket) copy.get(1)).attachment)
        .isEqualTo(listOf(copy.get(0), "a", Colour.GREEN, 1));
  }

  static final class Hooked implements Serializable {
    Object held;
    transient boolean rebuilt;

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      rebuilt = true;
    }
  }

  @Test
  void javaSerializerRunsHooksUnderTheAllowList() {
    Format format =
        KryoFormat.builder()
            .configure(kryo -> kryo.addDefaultSerializer(Hooked.class, JavaSerializer.class))
            .build();
    ObjectSerializer open = kryoBuilder().format(format).build();
    ObjectSerializer strict =
        kryoBuilder().allow("!" + Point.class.getName()).format(format).build();
    Hooked hooked = new Hooked();
    hooked.held = new Point(1, "a");

    assertThat(open.copy(hooked).rebuilt).isTrue();
    assertThatThrownBy(() -> strict.serialize(hooked))
        .isInstanceOf(UnavailableClassException.class);
    assertThatThrownBy(() -> strict.deserialize(open.serialize(hooked)))
        .isInstanceOf(UnavailableClassException.class);
  }

  static class Wallet implements KryoSerializable {
    transient Money money = new Money(9);

    @Override
    public void write(Kryo kryo, Output output) {
      kryo.writeObject(output, money);
    }

    @Override
    public void read(Kryo kryo, Input input) {
      money = kryo.readObject(input, Money.class);
    }
  }

  static final class NamedWallet extends Wallet {
    String name;
  }

  @Test
  void handWrittenKryoSerializableIsHonouredWhereItCoversTheClass() {
    Wallet wallet = new Wallet();
    wallet.money = new Money(1);
    assertThat(copy(wallet).money).isEqualTo(new Money(1));
    assertRefused(new NamedWallet(), "does not know its field name");
  }

  @Test
  void classThatIsNeverNamedMustStillBeAllowed() {
    ObjectSerializer strict = kryoBuilder().allow("!" + Money.class.getName()).build();
    assertThatThrownBy(() -> strict.serialize(new Wallet()))
        .isInstanceOf(UnavailableClassException.class);
    assertThatThrownBy(() -> strict.deserialize(KRYO.serialize(new Wallet())))
        .isInstanceOf(UnavailableClassException.class);
  }

  static final class Nesting implements KryoSerializable {
    Object inner;

    @Override
    public void write(Kryo kryo, Output output) {
      byte[] bytes = KRYO.serialize(inner);
      output.writeInt(bytes.length);
      output.writeBytes(bytes);
    }

    @Override
    public void read(Kryo kryo, Input input) {
      inner = KRYO.deserialize(input.readBytes(input.readInt()));
    }
  }

  @Test
  void nestedCallIsIndependent() {
    Point point = new Point(1, "a");
    Nesting nesting = new Nesting();
    nesting.inner = point;
    List<Object> copy = copy(listOf(point, nesting, point));
    assertThat(((Nesting) copy.get(1)).inner).isEqualTo(point).isNotSameAs(copy.get(0));
    assertThat(copy.get(2)).isSameAs(copy.get(0));
  }
}
