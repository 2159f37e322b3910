package dev.pannier.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pannier.Pannier;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

final class OpaquePartsTest {
  record Plain(int shown) {}

  static final class Hooked implements Serializable {
    private static final long serialVersionUID = 1L;

    int shown = 1;
    transient int hidden = 2;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeInt(hidden);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      hidden = in.readInt();
    }
  }

  private static List<String> opaqueAt(String path) {
    byte[] bytes =
        Pannier.builder()
            .allow("dev.pannier.inspect.*")
            .build()
            .serialize(List.of(new Plain(1), new Hooked()));
    List<String> met = new ArrayList<>();
    StoredMessage.of(bytes).valuesAt(FieldPath.parse(path), value -> met.add(value.className()));
    return met;
  }

  @Test
  void tellsAnAbsentFieldFromOneThatAHookMayHaveWritten() {
    assertThat(opaqueAt("[*].shown")).isEmpty();
    assertThat(opaqueAt("[9]")).isEmpty();
    assertThat(opaqueAt("[*].hidden")).containsExactly(Hooked.class.getName());
    assertThat(opaqueAt("[0][*]")).containsExactly(Plain.class.getName());
  }

  @Test
  void spellsEqualPathsAlike() {
    assertThat(FieldPath.parse(" ['a'] [ * ] . b[7]['it''s']").normalized())
        .isEqualTo("a[*].b[7]['it''s']");
  }

  @Test
  void aLongChainOfWrappersIsNotPassedThrough() {
    Object chain = Map.of("a", 1);
    for (int wrappers = 1; wrappers <= 33; wrappers++) {
      chain = Optional.of(chain);
      List<StoredValue> opaque = new ArrayList<>();
      List<Object> found =
          StoredMessage.of(Pannier.builder().build().serialize(chain))
              .valuesAt(FieldPath.parse("a"), opaque::add);
      assertThat(found).hasSize(wrappers <= 32 ? 1 : 0);
      assertThat(opaque).hasSize(1 - found.size());
    }
  }
}
