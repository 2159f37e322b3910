package dev.pannier.internal.message;

import dev.pannier.ObjectSerializer;
import dev.pannier.PannierContext;
import dev.pannier.PostInitializable;
import dev.pannier.ReadListener;
import dev.pannier.UnreadableFormatException;
import dev.pannier.internal.Arguments;
import dev.pannier.internal.Settings;
import dev.pannier.internal.engine.NativeFormat;
import dev.pannier.internal.engine.bytes.Bytes;
import dev.pannier.internal.guard.Call;
import dev.pannier.internal.guard.ExpectedType;
import dev.pannier.internal.guard.LimitErrors;
import dev.pannier.internal.javaformat.JavaFormat;
import dev.pannier.spi.Format;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.NullUnmarked;
import org.jspecify.annotations.Nullable;

/**
 * The serializer that the builder makes: it picks the format and the loader, and keeps the contract
 * on errors and post-initialization.
 *
 * <p>A whole small round trip takes some tens of nanoseconds, so plain messages in the native
 * format, and plain arrays in the format being written, pass by the layers of {@link Message}.
 */
@NullUnmarked
@SuppressWarnings({"TypeParameterUnusedInFormals", "unchecked"}) // As the interface demands.
public final class MessageSerializer implements ObjectSerializer {
  private static final int NATIVE_HEADER = Header.plainNative();

  private final Configuration configuration;
  private final PannierContext context;
  private final Settings settings;
  private final Settings nativeSettings;
  private final NativeFormat nativeFormat;
  private final Map<String, Format> readers = new HashMap<>();
  private final Format writer;
  private final Settings writerSettings;
  private final Encoding encoding;
  private final Encoding plainEncoding;

  /** Whether messages are native and plain, and so pass by the layers. */
  private final boolean direct;

  private final @Nullable ClassLoader configuredLoader;

  public MessageSerializer(Configuration configuration, PannierContext context) {
    this.configuration = configuration;
    this.context = context;
    configuredLoader = configuration.loader();
    settings = configuration.settings();
    nativeSettings =
        new Settings(
            configuration.nativeAllowList(),
            settings.limits(),
            settings.changes(),
            settings.codecs());
    nativeFormat = new NativeFormat(nativeSettings, configuration.canonical());
    readers.put(Formats.NATIVE, nativeFormat);
    for (String name : configuration.alsoRead()) {
      addReader(name);
    }
    String name = configuration.writer();
    Format written = addReader(name);
    writer =
        name.equals(Formats.FALLBACK)
            ? new FallbackWriter(written, readers.containsKey(Formats.JAVA))
            : written;
    writerSettings = settingsOf(writer);
    encoding = encoding(configuration.checksum());
    plainEncoding = new Encoding(name, null, 0, false);
    direct = writer == nativeFormat && encoding.isPlain();
  }

  public Configuration configuration() {
    return configuration;
  }

  public PannierContext context() {
    return context;
  }

  @Override
  public byte[] serialize(@Nullable Object value) {
    return toArray(value, encoding, direct, loader(null));
  }

  @Override
  public void serialize(@Nullable Object value, OutputStream out) {
    toStream(value, encoding, Arguments.notNull(out, "out"));
  }

  @Override
  public void writeFile(@Nullable Object value, Path file) {
    // A checksum needs a header, and the release that the fallback writes for cannot read one.
    Encoding checked = encoding(!(writer instanceof FallbackWriter));
    AtomicFiles.replace(Arguments.notNull(file, "file"), out -> toStream(value, checked, out));
  }

  @Override
  public <T> T deserialize(byte[] bytes, @Nullable ClassLoader loader) {
    return (T) deserialize(bytes, Object.class, loader, null);
  }

  @Override
  public <T> T deserialize(byte[] bytes, Class<T> type, @Nullable ClassLoader loader) {
    return deserialize(bytes, type, loader, null);
  }

  @Override
  public <T> T deserialize(
      byte[] bytes, Class<T> type, @Nullable ClassLoader loader, @Nullable ReadListener listener) {
    Arguments.notNull(bytes, "bytes");
    Arguments.notNull(type, "type");
    Object value;
    try {
      if (isPlainNative(bytes)) {
        value = nativeFormat.fromBytes(bytes, loader(loader), type, listener);
        if (listener != null && writer != nativeFormat) {
          listener.otherFormatRead(Formats.NATIVE);
        }
      } else if (hasPlainWriterHeader(bytes)) {
        value = readPlain(bytes, new Call(writerSettings, loader(loader), type, listener));
      } else {
        value = read(new RawInput(bytes, bytes.length), type, loader, listener);
      }
    } catch (Exception | Error e) {
      throw Failures.ofRead(e);
    }
    return initialized(type, value);
  }

  @Override
  public <T> T deserialize(InputStream in, @Nullable ClassLoader loader) {
    return (T) deserialize(in, Object.class, loader);
  }

  @Override
  public <T> T deserialize(InputStream in, Class<T> type, @Nullable ClassLoader loader) {
    Arguments.notNull(in, "in");
    Object value;
    try (Closer unused = new Closer(in)) {
      Arguments.notNull(type, "type");
      try {
        value =
            direct
                ? nativeFormat.fromStream(in, NATIVE_HEADER, loader(loader), type)
                : read(new RawInput(in), type, loader, null);
        if (value instanceof NativeFormat.OtherMessage other) {
          value = read(new RawInput(other.start(), in), type, loader, null);
        }
      } catch (Exception | Error e) {
        throw Failures.ofRead(e);
      }
    }
    return initialized(type, value);
  }

  @Override
  public <T> T copy(T value) {
    ClassLoader loader = loader(configuredLoader == null ? ownLoader(value) : null);
    return deserialize(toArray(value, plainEncoding, writer == nativeFormat, loader), loader);
  }

  private byte[] toArray(
      @Nullable Object value, Encoding encoding, boolean direct, ClassLoader loader) {
    try {
      return direct
          ? nativeFormat.toBytes(value, NATIVE_HEADER, loader)
          : MessageOutput.toArray(value, writer, encoding, writing(loader));
    } catch (Exception | Error e) {
      throw Failures.ofWrite(e);
    }
  }

  private void toStream(@Nullable Object value, Encoding encoding, OutputStream out) {
    try {
      if (direct && encoding == this.encoding) {
        nativeFormat.toStream(value, NATIVE_HEADER, out, loader(null));
        flush(out);
      } else {
        MessageOutput.toStream(value, writer, encoding, writing(loader(null)), out);
      }
    } catch (Exception | Error e) {
      throw Failures.ofWrite(e);
    }
  }

  private Call writing(ClassLoader loader) {
    return new Call(writerSettings, loader, Object.class, null);
  }

  private static void flush(OutputStream out) {
    try {
      out.flush();
    } catch (IOException | RuntimeException e) {
      throw Failures.ofStream("write to", e);
    }
  }

  private static boolean isPlainNative(byte[] bytes) {
    return bytes.length > Header.LENGTH && (Bytes.getInt(bytes, 0) & 0xFFFFFF) == NATIVE_HEADER;
  }

  private boolean hasPlainWriterHeader(byte[] bytes) {
    byte[] header = plainEncoding.storedHeader;
    return header.length > 0
        && bytes.length >= header.length
        && Arrays.equals(bytes, 0, header.length, header, 0, header.length);
  }

  private @Nullable Object readPlain(byte[] bytes, Call call) throws IOException {
    int start = plainEncoding.storedHeader.length;
    int length = bytes.length - start;
    LimitErrors.checkMessageSize(length, call.limits());
    return uninitialized(writer.read(bytes, start, length, call));
  }

  private @Nullable Object read(
      RawInput in, Class<?> type, @Nullable ClassLoader loader, @Nullable ReadListener listener)
      throws IOException {
    Message message =
        new Message(
            in,
            settings.limits(),
            readers.containsKey(Formats.FALLBACK),
            readers.containsKey(Formats.JAVA));
    String name = message.formatName();
    Format format = readers.get(name);
    if (format == null) {
      throw new UnreadableFormatException(
          "The message is in the format \""
              + name
              + "\", which this serializer does not read. If you trust its source, "
              + Formats.howToRead(name));
    }
    Object value =
        message.read(format, new Call(settingsOf(format), loader(loader), type, listener));
    if (listener != null && !name.equals(configuration.writer())) {
      listener.otherFormatRead(name);
    }
    return uninitialized(value);
  }

  private static @Nullable Object uninitialized(@Nullable Object value) {
    return value instanceof PostInitializable root ? new NativeFormat.Uninitialized(root) : value;
  }

  private <T> T initialized(Class<T> type, @Nullable Object value) {
    if (!(value instanceof NativeFormat.Uninitialized waiting)) {
      return ExpectedType.cast(type, value);
    }
    PostInitializable root = waiting.root();
    T result = ExpectedType.cast(type, root);
    try {
      root.postInitialize(context);
    } catch (Exception | Error e) {
      throw Failures.ofCode(root.getClass().getName() + ".postInitialize", e);
    }
    return result;
  }

  private ClassLoader loader(@Nullable ClassLoader passed) {
    ClassLoader loader = passed != null ? passed : configuredLoader;
    loader = loader != null ? loader : Thread.currentThread().getContextClassLoader();
    loader = loader != null ? loader : MessageSerializer.class.getClassLoader();
    return loader != null ? loader : ClassLoader.getSystemClassLoader();
  }

  /**
   * Returns the loader of the value's class, or null where the thread's serves better: a container
   * from the JDK or a shared library may hold objects that only the thread's loader knows.
   */
  private static @Nullable ClassLoader ownLoader(@Nullable Object value) {
    ClassLoader own = value == null ? null : value.getClass().getClassLoader();
    ClassLoader thread = Thread.currentThread().getContextClassLoader();
    if (own == null || own == thread) {
      return null;
    }
    for (ClassLoader ancestor = thread; ancestor != null; ancestor = ancestor.getParent()) {
      if (ancestor == own) {
        return resolves(thread, value.getClass()) ? null : own;
      }
    }
    return own;
  }

  private static boolean resolves(ClassLoader loader, Class<?> type) {
    try {
      return Class.forName(type.getName(), false, loader) == type;
    } catch (ClassNotFoundException | LinkageError e) {
      return false;
    }
  }

  private Settings settingsOf(Format format) {
    return format == nativeFormat ? nativeSettings : settings;
  }

  private Encoding encoding(boolean checksum) {
    return new Encoding(
        configuration.writer(), configuration.compression(), configuration.level(), checksum);
  }

  private Format addReader(String name) {
    Format format = readers.get(name);
    if (format == null) {
      format =
          name.equals(Formats.JAVA)
              ? JavaFormat.create()
              : Objects.requireNonNull(configuration.providers().get(name)).create();
      readers.put(name, format);
    }
    return format;
  }

  private record Closer(InputStream in) implements AutoCloseable {
    @Override
    public void close() {
      try {
        in.close();
      } catch (IOException | RuntimeException e) {
        throw Failures.ofStream("close", e);
      }
    }
  }
}
