package dev.pannier.internal.javaformat;

import dev.pannier.SerializationException;
import dev.pannier.spi.Format;
import dev.pannier.spi.FormatContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** The "java" format. So far it applies the allow list, but none of the budgets. */
public final class JavaFormat implements Format {
  private JavaFormat() {}

  /** Typed as the interface, so that verifying a caller does not load this class. */
  public static Format create() {
    return new JavaFormat();
  }

  @Override
  public void write(@Nullable Object value, OutputStream out, FormatContext context)
      throws IOException {
    ObjectOutputStream objects =
        new ObjectOutputStream(out) {
          @Override
          protected void annotateClass(Class<?> type) {
            context.checkAllowed(type);
          }
        };
    try {
      objects.writeObject(value);
    } catch (NotSerializableException e) {
      throw new SerializationException("Class " + e.getMessage() + " is not Serializable", e);
    }
    objects.flush();
  }

  @Override
  public @Nullable Object read(InputStream in, FormatContext context) throws IOException {
    try {
      return new ObjectInputStream(in) {
        @Override
        protected Class<?> resolveClass(ObjectStreamClass stored) {
          return context.loadClass(stored.getName());
        }
      }.readObject();
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
