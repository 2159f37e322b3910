package dev.pannier.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pannier.DefaultObjectSerializer;
import dev.pannier.ObjectSerializer;
import dev.pannier.PannierContext;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.springframework.core.NestedExceptionUtils;

/** Beans and checks that the tests of XML and of Boot share. */
public final class Fixtures {
  private Fixtures() {}

  static AbstractStringAssert<?> assertThatRefusal(ThrowingCallable start) {
    Throwable thrown = catchThrowable(start);
    assertThat(thrown).as("the failure at start-up").isNotNull();
    return assertThat(NestedExceptionUtils.getMostSpecificCause(thrown).getMessage());
  }

  public static class Client {
    @Inject @DefaultObjectSerializer ObjectSerializer byQualifier;
    @Inject ObjectSerializer byType;
    @Inject PannierContext context;
  }

  public static class NamedClient {
    final ObjectSerializer small;

    @Inject
    public NamedClient(@Named("small") ObjectSerializer small) {
      this.small = small;
    }
  }

  /** An implementation of the application's own, which inverts the bytes of another. */
  @SuppressWarnings("TypeParameterUnusedInFormals")
  public static class Inverting implements ObjectSerializer {
    private final ObjectSerializer inner;

    public Inverting(ObjectSerializer inner) {
      this.inner = inner;
    }

    static byte[] invert(byte[] bytes) {
      byte[] inverted = new byte[bytes.length];
      for (int i = 0; i < bytes.length; i++) {
        inverted[i] = (byte) ~bytes[i];
      }
      return inverted;
    }

    @Override
    public byte[] serialize(Object value) {
      return invert(inner.serialize(value));
    }

    @Override
    public void serialize(Object value, OutputStream out) {
      try {
        out.write(serialize(value));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public <T> T deserialize(byte[] bytes, ClassLoader loader) {
      return inner.deserialize(invert(bytes), loader);
    }

    @Override
    public <T> T deserialize(InputStream in, ClassLoader loader) {
      try (in) {
        return deserialize(in.readAllBytes(), loader);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
