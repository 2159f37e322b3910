package dev.pannier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.spi.Format;
import dev.pannier.spi.FormatContext;
import dev.pannier.spi.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInput;
import java.io.ObjectOutput;
import java.io.OutputStream;
import java.io.Serializable;
import java.time.DayOfWeek;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class PannierBuilderTest {
  record Item(int cost) implements Serializable {}

  /** Writes nothing, and reads the limits that it is given. */
  static class Probe implements Format {
    @Override
    public void write(Object value, OutputStream out, FormatContext context) {}

    @Override
    public Object read(InputStream in, FormatContext context) {
      return context.limits();
    }
  }

  @Test
  void listsWhatTheClassPathHas() {
    assertThat(Pannier.formatNames()).containsExactly("pannier", "java");
    assertThat(Pannier.compressionNames()).containsExactly("none", "deflate", "gzip");
    assertRefused(
        b -> b.format("json"), "There is no format \"json\". The class path has pannier, java");
    assertRefused(b -> b.alsoRead("Kryo"), "Add the dependency dev.pannier:pannier-kryo");
    assertRefused(b -> b.compression("zip"), "The class path has none, deflate, gzip");
    assertRefused(b -> b.compression("LZ4"), "Add the dependency dev.pannier:pannier-compression");
  }

  @Test
  void takesNamesAsPeopleTypeThem() {
    String value = "x".repeat(500);
    assertThat(Pannier.builder().format(" JAVA\n").compression("GZip ").build().serialize(value))
        .isEqualTo(Pannier.builder().format("java").compression("gzip").build().serialize(value));
  }

  @Test
  void refusesABadSettingAtTheCall() {
    assertRefused(b -> b.allow("a.*, b.*"), "is not a pattern");
    assertRefused(b -> b.allow((String) null), "pattern is null");
    assertRefused(b -> b.compression("gzip", 10), "The level of gzip must be 1 to 9, not 10");
    assertRefused(b -> b.compression("none", 1), "has no levels");
    assertRefused(b -> b.format("java", new Probe()), "is Pannier's own");
    assertRefused(b -> b.format("two words", new Probe()), "cannot name a format");
    assertRefused(b -> b.format(new Probe() {}), "cannot name a format");
    assertRefused(b -> b.fallback(new Probe()).format("fallback"), "There is no format");
    assertRefused(b -> b.maxMessageSize(0), "maxMessageSize must be positive, but is 0");
    assertRefused(b -> b.maxDepth(-1), "maxDepth must be positive");
    assertRefused(b -> b.renamedClass(" ", Item.class), "formerName is blank");
    assertRefused(b -> b.renamedField(Item.class, "price", "cots"), "named cots");
    assertRefused(b -> b.renamedConstant(DayOfWeek.class, "MON", "MOONDAY"), "named MOONDAY");
    assertRefused(
        b -> b.requireField(Item.class, "cost").whenFieldMissing(Item.class, "cost", () -> 1),
        "already declared");
  }

  @Test
  void refusesAFallbackWriterThatNeedsAHeader() {
    assertThatIllegalStateException()
        .isThrownBy(() -> Pannier.builder().writeFallback().build())
        .withMessage("writeFallback() needs a fallback(...)");
    assertThatIllegalStateException()
        .isThrownBy(
            () -> Pannier.builder().fallback(new Probe()).writeFallback().checksum(true).build())
        .withMessageEndingWith("cannot be combined with checksum(true)");
  }

  @Test
  void hasTheDocumentedLimitsAndPassesThemOnToCopies() {
    Pannier.Builder builder = Pannier.builder().format(new Probe());
    ObjectSerializer defaults = builder.build();
    builder.maxMessageSize(1).maxDepth(2).maxAllocation(3).maxHashWork(4).maxNewReaders(5);
    assertThat(defaults.<Object>copy(""))
        .isEqualTo(
            new Limits(256 << 20, 1_000, Runtime.getRuntime().maxMemory() / 2, 32_000_000, 256));
    assertThat(builder.copy().build().<Object>copy("")).isEqualTo(new Limits(1, 2, 3, 4, 5));
    assertThat(Pannier.builder(builder.build()).build().<Object>copy(""))
        .isEqualTo(new Limits(1, 2, 3, 4, 5));
  }

  @Test
  void aCopyIsIndependent() {
    Pannier.Builder original = Pannier.builder().format("java");
    ObjectSerializer wider = original.copy().allow(Item.class.getName()).build();
    assertThat(wider.copy(new Item(1))).isEqualTo(new Item(1));
    assertThatThrownBy(() -> original.build().serialize(new Item(1)))
        .isInstanceOf(UnavailableClassException.class);
  }

  @Test
  void aCodecAllowsItsClassInTheNativeFormatOnly() {
    Codec<Item> doubling =
        new Codec<>() {
          @Override
          public void write(Item item, ObjectOutput out) throws IOException {
            out.writeInt(item.cost());
          }

          @Override
          public Item read(ObjectInput in) throws IOException {
            return new Item(in.readInt() * 2);
          }
        };
    Pannier.Builder builder = Pannier.builder().codec(Item.class, doubling);
    assertThat(builder.build().copy(new Item[] {new Item(1)})).containsExactly(new Item(2));
    assertThatThrownBy(() -> builder.format("java").build().serialize(new Item(1)))
        .isInstanceOf(UnavailableClassException.class);
    assertRefused(b -> b.codec(Item.class, doubling).codec(Item.class, doubling), "already has");
  }

  private static void assertRefused(Consumer<Pannier.Builder> setting, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> setting.accept(Pannier.builder()))
        .withMessageContaining(message);
  }
}
