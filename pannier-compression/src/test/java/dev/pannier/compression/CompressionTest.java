package dev.pannier.compression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import dev.pannier.DamagedDataException;
import dev.pannier.LimitExceededException;
import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.SerializationException;
import dev.pannier.spi.Compression;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CompressionTest {
  private final ObjectSerializer reader = Pannier.builder().alsoRead("java").build();

  static List<Compression> compressions() {
    return List.of(new Lz4(), new Zstandard());
  }

  @Test
  void isFoundOnTheClassPath() {
    assertThat(Pannier.compressionNames())
        .containsExactly("none", "deflate", "gzip", "lz4", "zstd");
  }

  @ParameterizedTest
  @MethodSource("compressions")
  void anyReaderReadsEveryLevel(Compression compression) {
    byte[] value = text(5_000);
    int[] sizes = new int[compression.maxLevel()];
    for (int level = 1; level <= compression.maxLevel(); level++) {
      byte[] bytes = writer().compression(compression.name(), level).build().serialize(value);
      assertThat(reader.deserialize(bytes, byte[].class)).isEqualTo(value);
      sizes[level - 1] = bytes.length;
    }
    assertThat(sizes[sizes.length - 1]).isLessThan(sizes[0]);
  }

  @ParameterizedTest
  @MethodSource("compressions")
  void streamsBlocksOfEveryKind(Compression compression) {
    byte[] value = text(1_000_000);
    Random random = new Random(1);
    for (int i = 300_000; i < 900_000; i++) {
      value[i] = (byte) random.nextInt();
    }
    for (boolean checksum : new boolean[] {false, true}) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      writer().compression(compression.name()).checksum(checksum).build().serialize(value, out);
      assertThat(out.size()).isLessThan(850_000);
      byte[] read = reader.deserialize(new ByteArrayInputStream(out.toByteArray()));
      assertThat(Arrays.mismatch(read, value)).isNegative();
    }
  }

  @ParameterizedTest
  @MethodSource("compressions")
  void refusesCutAndChangedBlocksCleanly(Compression compression) {
    byte[] bytes = writer().compression(compression.name()).build().serialize(text(600));
    Random random = new Random(2);
    int refused = 0;
    for (int at = 0; at < bytes.length; at++) {
      byte[] cut = Arrays.copyOf(bytes, at);
      assertThatThrownBy(() -> reader.deserialize(cut)).isInstanceOf(DamagedDataException.class);
      for (int i = 0; i < 10 && at >= 3; i++) {
        byte[] changed = bytes.clone();
        changed[at] = (byte) random.nextInt();
        try {
          reader.deserialize(changed);
        } catch (SerializationException e) {
          assertThat(e).hasMessageNotContaining("failed with");
          refused++;
        }
      }
    }
    assertThat(refused).isGreaterThan(bytes.length);
  }

  @ParameterizedTest
  @MethodSource("compressions")
  void aBlockMustHaveItsStatedLength(Compression compression) throws IOException {
    byte[] packed = new byte[compression.maxCompressedLength(1_000) + 1];
    int length = compression.compress(text(1_000), 1_000, packed, 0, 1);
    for (int stated : new int[] {999, 1_001}) {
      assertThatIOException()
          .isThrownBy(() -> compression.decompress(packed, 0, length, new byte[2_000], stated));
    }
    assertThatIOException()
        .isThrownBy(() -> compression.decompress(packed, 0, length + 1, new byte[2_000], 1_000));
  }

  @ParameterizedTest
  @MethodSource("compressions")
  void refusesABomb(Compression compression) {
    byte[] bomb = writer().compression(compression.name()).build().serialize(new byte[8 << 20]);
    ObjectSerializer limited = writer().maxMessageSize(1 << 20).build();
    assertThatThrownBy(() -> limited.deserialize(bomb)).isInstanceOf(LimitExceededException.class);
    assertThatThrownBy(() -> limited.deserialize(new ByteArrayInputStream(bomb)))
        .isInstanceOf(LimitExceededException.class);
  }

  /** A streaming decoder would allocate the window, or refuse it as too large. */
  @Test
  void zstandardNeedsNoWindow() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (ZstdOutputStream zstd = new ZstdOutputStream(out)) {
      zstd.write(text(1_000));
      zstd.flush();
    }
    byte[] frame = out.toByteArray();
    assertThat(frame[4]).as("a frame header with a window descriptor").isZero();
    frame[5] = (byte) ((31 - 10) << 3);
    byte[] restored = new byte[1_000];
    new Zstandard().decompress(frame, 0, frame.length, restored, restored.length);
    assertThat(restored).isEqualTo(text(1_000));
  }

  private static Pannier.Builder writer() {
    return Pannier.builder().format("java");
  }

  private static byte[] text(int length) {
    List<String> words = List.of("order ", "line ", "product ", "customer ", "cost ", "of ");
    Random random = new Random(length);
    StringBuilder text = new StringBuilder();
    while (text.length() < length) {
      text.append(words.get(random.nextInt(words.size())));
    }
    return text.substring(0, length).getBytes(StandardCharsets.US_ASCII);
  }
}
