package dev.pannier.internal.engine.builtin;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * The one closed field of a {@link StackTraceElement}: whether it hides its loader's name and its
 * module's version when printed. Only the JDK's stream can set that, at a cost of microseconds, so
 * recent results are kept. The frames of an application repeat, and hold nothing but strings.
 */
final class StackFrames {
  private static final int HIDES_LOADER = 1;
  private static final int HIDES_VERSION = 2;
  private static final int MAX_KEPT_LENGTH = 512;

  private record Kept(StackTraceElement element, int format) {}

  private static final int SLOT_BITS = 12;
  private static final @Nullable Kept[] RECENT = new Kept[1 << SLOT_BITS];

  private StackFrames() {}

  /** Takes three characters. One is before ".java", and one at the end of any other name. */
  static int hashOf(String name) {
    int length = name.length();
    return length < 6
        ? name.hashCode()
        : length
            + (name.charAt(length - 1) << 8)
            + (name.charAt(length - 6) << 15)
            + (name.charAt(length / 2) << 22);
  }

  static int hashOf(StackTraceElement element) {
    return 31 * (31 * hashOf(element.getClassName()) + hashOf(element.getMethodName()))
        + element.getLineNumber();
  }

  static int formatOf(StackTraceElement element) {
    String loader = element.getClassLoaderName();
    String version = element.getModuleVersion();
    if (loader == null && version == null) {
      return 0;
    }
    String printed = element.toString();
    boolean showsLoader =
        loader == null || (printed.startsWith(loader) && printed.startsWith("/", loader.length()));
    String module = element.getModuleName();
    int at =
        (loader == null || loader.isEmpty() || !showsLoader ? 0 : loader.length() + 1)
            + (module == null ? 0 : module.length());
    boolean showsVersion = version == null || printed.startsWith("@", at);
    return (showsLoader ? 0 : HIDES_LOADER) | (showsVersion ? 0 : HIDES_VERSION);
  }

  /** Returns an element that is equal to {@code element} and prints in this format. */
  static StackTraceElement withFormat(StackTraceElement element, int format) {
    if (format == 0) {
      return element;
    }
    int slot = (hashOf(element) * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
    Kept kept = RECENT[slot];
    if (kept != null && kept.format == format && kept.element.equals(element)) {
      return kept.element;
    }
    StackTraceElement formatted = reformat(element, format);
    if (element.toString().length() <= MAX_KEPT_LENGTH) {
      RECENT[slot] = new Kept(formatted, format);
    }
    return formatted;
  }

  /** Writes the element with the JDK's stream, changes the byte, and reads it back. */
  private static StackTraceElement reformat(StackTraceElement element, int format) {
    try {
      ByteArrayOutputStream buffer = new ByteArrayOutputStream();
      int[] descriptorEnd = new int[1];
      try (ObjectOutputStream out =
          new ObjectOutputStream(buffer) {
            @Override
            protected void writeClassDescriptor(ObjectStreamClass descriptor) throws IOException {
              flush();
              descriptorEnd[0] = buffer.size();
            }
          }) {
        out.writeObject(element);
      }
      byte[] bytes = buffer.toByteArray();
      // After two bytes that close the descriptor come the primitives, by name: format is first.
      bytes[descriptorEnd[0] + 2] = (byte) format;
      try (ObjectInputStream in =
          new ObjectInputStream(new ByteArrayInputStream(bytes)) {
            @Override
            protected ObjectStreamClass readClassDescriptor() {
              return ObjectStreamClass.lookup(StackTraceElement.class);
            }

            @Override
            protected Class<?> resolveClass(ObjectStreamClass descriptor) {
              return StackTraceElement.class;
            }
          }) {
        in.setObjectInputFilter(info -> ObjectInputFilter.Status.ALLOWED);
        return (StackTraceElement) in.readObject();
      }
    } catch (IOException | ClassNotFoundException e) {
      throw new UncheckedIOException(new IOException(e));
    }
  }
}
