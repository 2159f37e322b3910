package dev.pannier.internal.message;

import static dev.pannier.internal.message.Samples.compressible;
import static dev.pannier.internal.message.Samples.noise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.DamagedDataException;
import dev.pannier.LimitExceededException;
import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.ReadListener;
import dev.pannier.SerializationException;
import dev.pannier.UnreadableFormatException;
import dev.pannier.internal.message.Samples.Sized;
import dev.pannier.internal.message.Samples.Verbatim;
import dev.pannier.spi.FormatContext;
import dev.pannier.spi.Limits;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class EnvelopeTest {
  private static final HexFormat HEX = HexFormat.of();

  static Stream<Named<ObjectSerializer>> serializers() {
    List<Named<ObjectSerializer>> all = new ArrayList<>();
    for (String format : Samples.formats()) {
      for (String compression : Pannier.compressionNames()) {
        for (boolean checksum : new boolean[] {false, true}) {
          all.add(
              Named.of(
                  format + ", " + compression + (checksum ? ", checksum" : ""),
                  Samples.builder(format).compression(compression).checksum(checksum).build()));
        }
      }
    }
    return all.stream();
  }

  @ParameterizedTest
  @MethodSource("serializers")
  void arraysAndStreamsAgreeAroundEveryBlockBoundary(ObjectSerializer serializer) {
    int overhead =
        Pannier.builder(serializer)
            .compression("none")
            .checksum(false)
            .build()
            .serialize(new byte[1])
            .length;
    List<byte[]> values = new ArrayList<>(List.of(new byte[0], noise(300), noise(200_000)));
    for (int size = 65_535 - overhead; size < 65_535 - overhead + 14; size++) {
      values.add(compressible(size));
    }
    values.add(compressible(65_535 + 256 * 1024 - 4));
    values.add(ByteBuffer.allocate(700_000).put(compressible(70_000)).put(noise(630_000)).array());
    for (byte[] value : values) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      serializer.serialize(value, out);
      byte[] bytes = serializer.serialize(value);
      assertThat(Arrays.mismatch(value, serializer.deserialize(bytes, byte[].class))).isNegative();
      byte[] streamed = serializer.deserialize(Samples.socket(out.toByteArray()));
      assertThat(Arrays.mismatch(value, streamed)).isNegative();
      assertThat(Arrays.mismatch(bytes, out.toByteArray())).isNegative();
    }
  }

  @ParameterizedTest
  @MethodSource("serializers")
  void cutOrExtendedMessagesAreDamaged(ObjectSerializer serializer) {
    byte[] bytes = serializer.serialize(compressible(200));
    for (int length = 0; length <= bytes.length + 1; length++) {
      if (length != bytes.length) {
        assertRefused(serializer, Arrays.copyOf(bytes, length), DamagedDataException.class);
      }
    }
    byte[] large = serializer.serialize(compressible(400_000));
    assertRefused(serializer, Arrays.copyOf(large, large.length - 1), DamagedDataException.class);
    assertRefused(serializer, Arrays.copyOf(large, large.length + 1), DamagedDataException.class);
  }

  @ParameterizedTest
  @MethodSource("serializers")
  void theSizeLimitIsTheSameWhenWritingAndReading(ObjectSerializer serializer) throws IOException {
    for (int size : new int[] {500, 400_000}) {
      byte[] value = compressible(size);
      byte[] bytes = serializer.serialize(value);
      Limits none = new Limits(Long.MAX_VALUE, 1, 1, 1, 1);
      int body = Message.open(bytes, none).bodyStream().readAllBytes().length;
      ObjectSerializer exact = Pannier.builder(serializer).maxMessageSize(body).build();
      assertThat(exact.serialize(value)).hasSameSizeAs(bytes);
      assertThat(exact.deserialize(bytes, byte[].class)).hasSize(size);
      assertThat(exact.deserialize(new ByteArrayInputStream(bytes), byte[].class)).hasSize(size);

      ObjectSerializer tight = Pannier.builder(serializer).maxMessageSize(body - 1).build();
      assertThatThrownBy(() -> tight.serialize(value)).isInstanceOf(LimitExceededException.class);
      assertThatThrownBy(() -> tight.serialize(value, new ByteArrayOutputStream()))
          .isInstanceOf(LimitExceededException.class);
      assertRefused(tight, bytes, LimitExceededException.class);
    }
  }

  @Test
  void withTheChecksumEveryChangeIsRefused() {
    List<Pannier.Builder> builders = new ArrayList<>();
    Samples.formats().forEach(format -> builders.add(Samples.builder(format)));
    builders.add(Pannier.builder().format("v", new Verbatim()));
    for (Pannier.Builder builder : builders) {
      for (String compression : List.of("none", "deflate")) {
        ObjectSerializer serializer = builder.compression(compression).checksum(true).build();
        byte[] bytes = serializer.serialize(new byte[130]);
        for (int at = 0; at < bytes.length; at++) {
          for (int flip = 1; flip < 256; flip = at < 4 ? flip + 1 : flip * 8) {
            byte[] changed = bytes.clone();
            changed[at] ^= (byte) flip;
            assertRefused(serializer, changed, SerializationException.class);
          }
        }
      }
    }
  }

  @Test
  void aFormatNeverSeesABlockThatIsNotVerified() {
    ByteArrayOutputStream seen = new ByteArrayOutputStream();
    Verbatim swallowing =
        new Verbatim() {
          @Override
          public Object read(InputStream in, FormatContext context) {
            try {
              return in.transferTo(seen);
            } catch (IOException | RuntimeException e) {
              return "swallowed";
            }
          }
        };
    ObjectSerializer serializer = Pannier.builder().format("v", swallowing).checksum(true).build();
    byte[] bytes = serializer.serialize(new byte[200_000]);
    bytes[100_000] = 1;
    assertThatThrownBy(() -> serializer.deserialize(new ByteArrayInputStream(bytes)))
        .isInstanceOf(DamagedDataException.class)
        .hasMessage("The message is damaged: its checksum does not match");
    assertThat(seen.size()).isEqualTo(65_535);
  }

  @Test
  void hasTheDocumentedLayout() throws IOException {
    Pannier.Builder own = Pannier.builder().format(" V ", new Verbatim());
    assertThat(HEX.formatHex(own.build().serialize(new byte[] {7}))).isEqualTo("f7f100017607");
    assertThat(Pannier.builder().format("KRYO", new Verbatim()).build().serialize(new byte[0]))
        .asHexString()
        .isEqualTo("F73100");

    assertThat(Pannier.builder().build().serialize(null)).asHexString().startsWith("F71100");

    CRC32C crc = new CRC32C();
    crc.update(HEX.parseHex("f7f1808176fe000107"));
    assertThat(HEX.formatHex(own.copy().checksum(true).build().serialize(new byte[] {7})))
        .isEqualTo("f7f1808176fe000107" + HEX.toHexDigits((int) crc.getValue()));

    byte[] gzip = own.compression("gzip").build().serialize(compressible(1_000));
    assertThat(HEX.formatHex(gzip, 0, 11))
        .isEqualTo("f7f1020176" + "8003e8" + "0000" + HEX.toHexDigits((byte) (gzip.length - 11)));
    try (InputStream member = new GZIPInputStream(new ByteArrayInputStream(gzip, 11, 1_000))) {
      assertThat(member.readAllBytes()).isEqualTo(compressible(1_000));
    }
  }

  @Test
  void storesWhatIsSmallOrDoesNotShrinkAtFirst() {
    byte[] lateGain = Arrays.copyOf(noise(66_000), 500_000);
    for (String format : Samples.formats()) {
      ObjectSerializer plain = Samples.builder(format).build();
      ObjectSerializer deflate = Samples.builder(format).compression("deflate").build();
      for (byte[] value : List.of(new byte[60], noise(5_000), lateGain)) {
        assertThat(Arrays.mismatch(deflate.serialize(value), plain.serialize(value))).isNegative();
      }
      assertThat(deflate.serialize(new byte[5_000])).hasSizeLessThan(100);
    }
  }

  @Test
  void refusesABombInAnArrayWithoutReadingIt() {
    byte[] bomb =
        Samples.builder("sized").compression("deflate").build().serialize(new byte[3 << 20]);
    Verbatim unreachable =
        new Verbatim() {
          @Override
          public Object read(InputStream in, FormatContext context) {
            throw new AssertionError();
          }
        };
    ObjectSerializer reader =
        Pannier.builder().alsoRead("sized", unreachable).maxMessageSize(2 << 20).build();
    assertThatThrownBy(() -> reader.deserialize(bomb))
        .isInstanceOf(LimitExceededException.class)
        .hasMessage(
            "The message is larger than 2097152 bytes. If that is expected, raise"
                + " maxMessageSize(...)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "7b226122       | add .fallback(...) to the builder",
        "f7120000       | version 2 of its format",
        "f7910000       | format number 9",
        "f7111000       | flags 0x10",
        "f7110900       | compression number 9",
        "f7110400       | compressed with zstd. Add the dependency dev.pannier:pannier-compression",
        "f7310000       | dev.pannier:pannier-kryo, and .alsoRead(\"kryo\")",
        "aced000570     | add .alsoRead(\"java\") to the builder",
        "f7f100017600   | add .alsoRead(\"v\", format) to the builder",
        "f7f100046b72796f | no valid format name",
        "f7f100010a00   | no valid format name",
      })
  void saysWhyAMessageCannotBeRead(String hex, String message) {
    assertThatThrownBy(() -> Pannier.builder().build().deserialize(HEX.parseHex(hex)))
        .isInstanceOf(UnreadableFormatException.class)
        .hasMessageContaining(message);
  }

  @Test
  void readsTheOldFormatsAfterASwitchAndSaysSo() {
    List<String> heard = new ArrayList<>();
    ReadListener listener =
        new ReadListener() {
          @Override
          public void otherFormatRead(String format) {
            heard.add(format);
          }
        };
    byte[] value = compressible(500);
    ObjectSerializer now =
        Samples.builder("sized").alsoRead("Java").fallback(new Verbatim()).build();
    for (byte[] bytes :
        List.of(
            Pannier.builder().build().serialize(value),
            Samples.builder("java").build().serialize(value),
            Samples.builder("java").compression("gzip").build().serialize(value),
            Samples.builder("sized").checksum(true).build().serialize(value),
            value)) {
      assertThat(now.deserialize(bytes, byte[].class, null, listener)).isEqualTo(value);
    }
    assertThat(heard).containsExactly("pannier", "java", "java", "fallback");
  }

  @Test
  void theFallbackGetsAllThatHasNoValidHeader() {
    ObjectSerializer serializer =
        Pannier.builder().fallback(new Verbatim()).writeFallback().build();
    for (String hex : List.of("00", "f7", "f711", "f71200", "f7f1000576", "aced000570")) {
      byte[] bytes = HEX.parseHex(hex);
      assertThat(serializer.serialize(bytes)).isEqualTo(bytes);
      assertThat(serializer.deserialize(bytes, byte[].class)).isEqualTo(bytes);
      assertThat(serializer.deserialize(new ByteArrayInputStream(bytes), byte[].class))
          .isEqualTo(bytes);
    }
    assertRefused(serializer, new byte[0], DamagedDataException.class);
    assertRefused(serializer, HEX.parseHex("f7310000"), UnreadableFormatException.class);
    ObjectSerializer sized = Pannier.builder().fallback(new Sized()).build();
    assertThat(sized.deserialize(Samples.socket(new byte[4]), byte[].class)).isEmpty();
  }

  @Test
  void theFallbackMayNotWriteWhatLooksLikeAHeader() {
    ObjectSerializer serializer =
        Pannier.builder().fallback(new Verbatim()).writeFallback().alsoRead("java").build();
    for (String hex : List.of("", "f71100", "f7f100017600", "aced0005")) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      assertThatThrownBy(() -> serializer.serialize(HEX.parseHex(hex), out))
          .hasMessageStartingWith("The fallback wrote bytes that could not be read back");
      assertThat(out.size()).isZero();
    }
  }

  @Test
  void opensAMessageWithoutASerializer() {
    Limits limits = new Limits(1_000, 1, 1, 1, 1);
    Pannier.Builder builder = Pannier.builder().format(new Verbatim()).compression("gzip");
    byte[] bytes = builder.checksum(true).build().serialize(compressible(900));
    Message message = Message.open(Samples.socket(bytes), limits);
    assertThat(message.formatName()).isEqualTo("verbatim");
    assertThat(message.compressionName()).isEqualTo("gzip");
    assertThat(message.hasChecksum()).isTrue();
    Slice body = message.bodyArray();
    assertThat(Arrays.copyOfRange(body.bytes, body.offset, body.offset + body.length))
        .isEqualTo(compressible(900));
  }

  private static void assertRefused(ObjectSerializer serializer, byte[] bytes, Class<?> error) {
    assertThatThrownBy(() -> serializer.deserialize(bytes)).isInstanceOf(error);
    assertThatThrownBy(() -> serializer.deserialize(new ByteArrayInputStream(bytes)))
        .isInstanceOf(error);
  }
}
