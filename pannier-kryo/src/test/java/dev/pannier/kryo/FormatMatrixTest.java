package dev.pannier.kryo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.UnreadableFormatException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every writer against every reader: three formats by five compressions. */
class FormatMatrixTest {
  private static final List<String> FORMATS = List.of("pannier", "java", "kryo");
  private static final List<String> COMPRESSIONS =
      List.of("none", "deflate", "gzip", "lz4", "zstd");

  record Setting(String format, String compression) {
    Pannier.Builder builder() {
      return Fixtures.kryoBuilder().format(format).compression(compression);
    }
  }

  record Parcel(String text, List<Fixtures.Point> points, Fixtures.Colour colour, BigInteger noise)
      implements Serializable {}

  private static final Parcel TINY = new Parcel("a", List.of(), null, null);

  /** Longer than one block of any compression. */
  private static final Parcel REPETITIVE =
      new Parcel(
          "twice é ".repeat(40_000),
          IntStream.range(0, 200).mapToObj(i -> new Fixtures.Point(i, "p")).toList(),
          Fixtures.Colour.GREEN,
          null);

  private static final Parcel RANDOM =
      new Parcel("", List.of(), null, new BigInteger(600_000, new Random(1)));

  private static final Map<Setting, ObjectSerializer> READERS_OF_ALL =
      settings()
          .collect(
              Collectors.toMap(
                  setting -> setting,
                  setting -> setting.builder().alsoRead(FORMATS.toArray(String[]::new)).build()));

  static Stream<Setting> settings() {
    return FORMATS.stream()
        .flatMap(
            format -> COMPRESSIONS.stream().map(compression -> new Setting(format, compression)));
  }

  @ParameterizedTest
  @MethodSource("settings")
  void everyReaderReadsWhatItWrites(Setting setting) {
    ObjectSerializer writer = setting.builder().build();
    for (Parcel parcel : Arrays.asList(null, TINY, REPETITIVE, RANDOM)) {
      byte[] bytes = writer.serialize(parcel);
      ByteArrayOutputStream streamed = new ByteArrayOutputStream();
      writer.serialize(parcel, streamed);
      READERS_OF_ALL.forEach(
          (name, reader) -> {
            assertThat(reader.deserialize(new ByteArrayInputStream(bytes), Parcel.class))
                .as("%s", name)
                .isEqualTo(parcel);
            assertThat(reader.deserialize(streamed.toByteArray(), Parcel.class))
                .as("%s", name)
                .isEqualTo(parcel);
          });
    }
    assertThat(writer.serialize(REPETITIVE).length < 50_000)
        .isEqualTo(!setting.compression().equals("none"));
  }

  @ParameterizedTest
  @MethodSource("settings")
  void withoutAlsoReadOnlyItsOwnAndTheNativeFormatAreRead(Setting written) {
    byte[] bytes = written.builder().build().serialize(REPETITIVE);
    for (Setting setting : settings().toList()) {
      ObjectSerializer reader = setting.builder().build();
      if (written.format().equals("pannier") || written.format().equals(setting.format())) {
        assertThat(reader.deserialize(bytes, Parcel.class)).isEqualTo(REPETITIVE);
      } else {
        assertThatThrownBy(() -> reader.deserialize(bytes))
            .isInstanceOf(UnreadableFormatException.class)
            .hasMessageContaining(".alsoRead(\"" + written.format() + "\")");
      }
    }
  }
}
