package dev.pannier.inspect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.*;
import dev.pannier.spi.Limits;
import java.math.BigDecimal;
import java.util.*;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class StoredMessageTest {
  record Customer(String name, Optional<String> email) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Item(long cost, Customer buyer, int[] sizes, TimeUnit unit) {}

  static class Base {
    int id = 1;
  }

  static final class Order extends Base {
    @SuppressWarnings("HidingField")
    int id = 2;

    Customer customer = new Customer("Ada", Optional.empty());
    List<Item> items =
        Collections.unmodifiableList(
            Arrays.asList(
                new Item(5, customer, new int[] {1, 2}, TimeUnit.DAYS),
                null,
                new Item(7, null, null, TimeUnit.DAYS)));
    Map<Object, Object> notes = new LinkedHashMap<>();
    Order self = this;

    Order() {
      notes.put("it's a.b", new BigDecimal("1.50"));
      notes.put(42, "answer");
    }
  }

  private static final Pannier.Builder BUILDER = Pannier.builder().allow("dev.pannier.**");

  private final StoredMessage message = StoredMessage.of(BUILDER.build().serialize(new Order()));

  @Test
  void valuesAtAPath() {
    assertThat(message.valuesAt("customer.name")).containsExactly("Ada");
    assertThat(message.valuesAt("items[0].cost")).containsExactly(5L);
    assertThat(message.valuesAt(" items[ * ].cost\r\n")).containsExactly(5L, 7L);
    assertThat(message.valuesAt("self.self.items[*].buyer.name")).containsExactly("Ada");
    assertThat(message.valuesAt("items[*].sizes[1]")).containsExactly(2);
    assertThat(message.valuesAt("items[*].unit")).containsExactly("DAYS", "DAYS");
    assertThat(message.valuesAt("notes['it''s a.b']")).containsExactly(new BigDecimal("1.50"));
    assertThat(message.valuesAt("notes[42]")).containsExactly("answer");
    assertThat(message.valuesAt("customer.email")).containsOnlyNulls().hasSize(1);
    assertThat(message.valuesAt("items[3].cost")).isEmpty();
    assertThat(message.valuesAt("customer.name.nothing")).isEmpty();
  }

  @Test
  void walkMarksWhatIsShared() {
    StoredValue root = message.root();
    assertThat(root.className()).isEqualTo(Order.class.getName());
    assertThat(root.fields())
        .containsOnlyKeys(Base.class.getName() + "#id", "id", "customer", "items", "notes", "self");
    assertThat(root.fields().get("id").value()).isEqualTo(2);
    StoredValue self = root.fields().get("self");
    assertThat(self.isReference()).isTrue();
    assertThat(self.id()).isEqualTo(root.id());
    assertThat(root.fields().get("items").elements())
        .extracting(StoredValue::kind)
        .containsExactly(StoredValue.Kind.OBJECT, StoredValue.Kind.NULL, StoredValue.Kind.OBJECT);
    assertThat(root.fields().get("notes").entries().get(1).getKey().value()).isEqualTo(42);
  }

  @Test
  void compressedAndChecksummedMessagesOpenAndOtherFormatsDoNot() {
    List<String> words = new ArrayList<>(Collections.nCopies(100_000, "word"));
    byte[] packed = BUILDER.copy().compression("gzip").checksum(true).build().serialize(words);
    assertThat(StoredMessage.of(packed).valuesAt("[99999]")).containsExactly("word");
    byte[] java = BUILDER.copy().format("java").build().serialize(words);
    assertThatThrownBy(() -> StoredMessage.of(java)).isInstanceOf(UnreadableFormatException.class);
  }

  @Test
  void pathThatMultipliesOverSharedListsIsStopped() {
    List<Object> list = new ArrayList<>();
    Collections.addAll(list, list, list, list, list);
    StoredMessage shared =
        StoredMessage.of(BUILDER.build().serialize(list), new Limits(1000, 1, 1 << 20, 1, 1));
    assertThatThrownBy(() -> shared.valuesAt("[*]".repeat(40)))
        .isInstanceOf(LimitExceededException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a..b", ".a", "a b", "a[", "a[-1]", "a[x]", "a[0]b", "a['b]"})
  void malformedPathSaysWhere(String path) {
    assertThatThrownBy(() -> FieldPath.parse(path))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("is not a path, from character");
  }
}
