package dev.pannier.internal.message;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoundTripTest {
  @ParameterizedTest
  @CsvSource({"none,false", "none,true", "deflate,false", "gzip,true"})
  void arraysAndStreamsAgree(String compression, boolean checksum) {
    ObjectSerializer serializer =
        Pannier.builder().format("java").compression(compression).checksum(checksum).build();
    for (int size : new int[] {0, 300, 700_000}) {
      String value = "x".repeat(size);
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      serializer.serialize(value, out);
      byte[] bytes = serializer.serialize(value);
      assertThat(out.toByteArray()).isEqualTo(bytes);
      assertThat(serializer.deserialize(bytes, String.class)).isEqualTo(value);
      assertThat(serializer.deserialize(new ByteArrayInputStream(bytes), String.class))
          .isEqualTo(value);
    }
  }
}
