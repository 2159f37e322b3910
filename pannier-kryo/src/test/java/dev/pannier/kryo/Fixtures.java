package dev.pannier.kryo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.SerializationException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The serializer under test, and what most tests do with it. */
final class Fixtures {
  static final ObjectSerializer KRYO = kryoBuilder().build();

  private Fixtures() {}

  static Pannier.Builder kryoBuilder() {
    return Pannier.builder().allow("dev.pannier.kryo.*").format("kryo");
  }

  /** Reads from an array and from a trickling stream, and returns the second result. */
  static <T> T copy(T value) {
    byte[] bytes = KRYO.serialize(value);
    byte[] before = bytes.clone();
    Object unused = KRYO.deserialize(bytes);
    assertThat(bytes).isEqualTo(before);
    return KRYO.deserialize(trickle(bytes));
  }

  static InputStream trickle(byte[] bytes) {
    return new ByteArrayInputStream(bytes) {
      @Override
      public synchronized int read(byte[] into, int offset, int length) {
        return super.read(into, offset, Math.min(length, 3));
      }
    };
  }

  static void assertRefused(Object value, String reason) {
    assertThatThrownBy(() -> KRYO.serialize(value))
        .isExactlyInstanceOf(SerializationException.class)
        .hasMessageContaining(reason)
        .hasMessageContaining("native format");
  }

  /** Replaces text in a message with other text of the same length. */
  static byte[] replace(byte[] bytes, String from, String to) {
    String text = new String(bytes, StandardCharsets.ISO_8859_1);
    assertThat(text).contains(from);
    return text.replace(from, to).getBytes(StandardCharsets.ISO_8859_1);
  }

  static List<Object> listOf(Object... elements) {
    return new ArrayList<>(Arrays.asList(elements));
  }

  /** Holds anything. */
  static final class Box {
    Object value;

    Box(Object value) {
      this.value = value;
    }
  }

  enum Colour {
    RED,
    GREEN {
      @Override
      public String toString() {
        return "a constant with a body";
      }
    }
  }

  record Point(int x, String label) implements Serializable {}

  static final class Declined extends IllegalStateException {
    private static final long serialVersionUID = 1L;
    final Object detail;

    Declined(String message, Object detail, Throwable cause) {
      super(message, cause);
      this.detail = detail;
    }
  }

  /** Defines one class itself, as an application's loader does. */
  static final class OwnLoader extends ClassLoader {
    private final String own;

    OwnLoader(Class<?> type) {
      super(type.getClassLoader());
      this.own = type.getName();
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (!name.equals(own)) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
        byte[] code = in.readAllBytes();
        return loaded != null ? loaded : defineClass(name, code, 0, code.length);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
