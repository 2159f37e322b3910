package dev.pannier.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.inspect.StoredMessage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** The round trip that the engine's tests share. */
final class Copies {
  static final ObjectSerializer SERIALIZER = Pannier.builder().allow("dev.pannier.**").build();

  private Copies() {}

  /** Returns a copy, having checked that streams and the class-free reader take the message too. */
  static <T> T copy(T value) {
    byte[] bytes = SERIALIZER.serialize(value);
    ByteArrayOutputStream streamed = new ByteArrayOutputStream();
    SERIALIZER.serialize(value, streamed);
    assertThat(streamed.size()).isEqualTo(bytes.length);
    assertThat(StoredMessage.of(bytes).root().size()).isPositive();
    Object fromStream = SERIALIZER.deserialize(trickle(streamed.toByteArray()));
    T copy = SERIALIZER.deserialize(bytes);
    assertThat(fromStream == null).isEqualTo(copy == null);
    return copy;
  }

  /** Returns a stream that gives a few bytes at a time, so that every refill is exercised. */
  static InputStream trickle(byte[] bytes) {
    return new FilterInputStream(new ByteArrayInputStream(bytes)) {
      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        return super.read(buffer, offset, Math.min(length, 3));
      }
    };
  }
}
