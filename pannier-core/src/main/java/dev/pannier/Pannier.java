package dev.pannier;

import static dev.pannier.internal.Arguments.notNull;
import static dev.pannier.internal.Arguments.positive;

import dev.pannier.internal.ClassChanges;
import dev.pannier.internal.Settings;
import dev.pannier.internal.UserCodecs;
import dev.pannier.internal.guard.AllowList;
import dev.pannier.internal.message.Compressions;
import dev.pannier.internal.message.Configuration;
import dev.pannier.internal.message.Formats;
import dev.pannier.internal.message.MessageSerializer;
import dev.pannier.spi.Compression;
import dev.pannier.spi.Format;
import dev.pannier.spi.FormatProvider;
import dev.pannier.spi.Limits;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Builds serializers. Build one for the application, and share it.
 *
 * <pre>{@code
 * ObjectSerializer serializer = Pannier.builder().allow("com.acme.**").build();
 * byte[] bytes = serializer.serialize(order);
 * Order copy = serializer.deserialize(bytes, Order.class);
 * }</pre>
 */
public final class Pannier {
  private Pannier() {}

  /** Returns a builder for the native format, uncompressed, that allows only the JDK's values. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Returns a builder that starts with all the settings of {@code serializer}.
   *
   * @throws IllegalArgumentException if Pannier did not build it
   */
  public static Builder builder(ObjectSerializer serializer) {
    MessageSerializer ours = ours(serializer);
    return new Builder(ours.configuration(), ours.context().isImplicit() ? null : ours.context());
  }

  /**
   * Returns whether a name passes the serializer's {@linkplain Builder#allow allow list}, so that
   * the same list can guard another reader. It loads nothing, so superclasses are not checked.
   *
   * @param className as {@link Class#getName()} gives it for a class that is not an array
   * @throws IllegalArgumentException if Pannier did not build the serializer
   */
  public static boolean allows(ObjectSerializer serializer, String className) {
    return ours(serializer)
        .configuration()
        .settings()
        .allowList()
        .allows(notNull(className, "className"));
  }

  private static MessageSerializer ours(ObjectSerializer serializer) {
    if (!(notNull(serializer, "serializer") instanceof MessageSerializer ours)) {
      throw new IllegalArgumentException(
          "Pannier did not build this " + serializer.getClass().getName());
    }
    return ours;
  }

  /** Returns the names that {@link Builder#format(String)} takes with this class path. */
  public static List<String> formatNames() {
    return Formats.names();
  }

  /** Returns the names that {@link Builder#compression(String)} takes with this class path. */
  public static List<String> compressionNames() {
    return Compressions.names();
  }

  /** Returns a name without the spaces around it. */
  static String notBlank(String argument, String name) {
    if (notNull(argument, name).isBlank()) {
      throw new IllegalArgumentException(name + " is blank");
    }
    return argument.strip();
  }

  /**
   * The settings of a serializer. A builder is not thread-safe; what it builds is, and is not
   * affected by later calls to the builder.
   *
   * <p>Each method checks its arguments at once: a null, an unknown name or a number out of range
   * is an {@link IllegalArgumentException}. A setting that has one value keeps the last one given.
   * The names of formats and compressions ignore letter case and surrounding spaces.
   */
  public static final class Builder {
    private AllowList allowList = AllowList.DEFAULT;
    private AllowList nativeAllowList = AllowList.DEFAULT;
    private ClassChanges changes = ClassChanges.NONE;
    private UserCodecs codecs = UserCodecs.NONE;
    private String writer = Formats.NATIVE;
    private final Set<String> alsoRead = new HashSet<>();
    private final Map<String, FormatProvider> providers = new HashMap<>();
    private @Nullable Compression compression;
    private int level;
    private boolean checksum;
    private boolean canonical;
    private @Nullable ClassLoader loader;
    private @Nullable PannierContext context;
    private long maxMessageSize = Limits.DEFAULTS.maxMessageSize();
    private int maxDepth = Limits.DEFAULTS.maxDepth();
    private long maxAllocation = Limits.DEFAULTS.maxAllocation();
    private long maxHashWork = Limits.DEFAULTS.maxHashWork();
    private int maxNewReaders = Limits.DEFAULTS.maxNewReaders();

    private Builder() {}

    private Builder(Configuration from, @Nullable PannierContext context) {
      allowList = from.settings().allowList();
      nativeAllowList = from.nativeAllowList();
      changes = from.settings().changes();
      codecs = from.settings().codecs();
      writer = from.writer();
      alsoRead.addAll(from.alsoRead());
      providers.putAll(from.providers());
      compression = from.compression();
      level = from.level();
      checksum = from.checksum();
      canonical = from.canonical();
      loader = from.loader();
      this.context = context;
      Limits limits = from.settings().limits();
      maxMessageSize = limits.maxMessageSize();
      maxDepth = limits.maxDepth();
      maxAllocation = limits.maxAllocation();
      maxHashWork = limits.maxHashWork();
      maxNewReaders = limits.maxNewReaders();
    }

    /**
     * Allows classes to be written and read, in every format. The JDK's ordinary values,
     * collections and exceptions are allowed already. Calls add up.
     *
     * <p>{@code a.B} is one class, {@code a.*} a package, and {@code a.**} a package with its
     * subpackages. A nested class is {@code a.B$C}. A pattern after {@code !} denies, and a denial
     * wins wherever it stands. A class's superclasses must be allowed too.
     *
     * <p>Whoever can write your data can run the constructors and hooks of every allowed class, so
     * allow your own packages rather than {@code **}.
     *
     * @throws IllegalArgumentException if an argument is not one pattern
     */
    public Builder allow(String... patterns) {
      AllowList general = allowList;
      AllowList withCodecs = nativeAllowList;
      for (String pattern : notNull(patterns, "patterns")) {
        general = general.with(notNull(pattern, "pattern"));
        withCodecs = withCodecs.with(pattern);
      }
      allowList = general;
      nativeAllowList = withCodecs;
      return this;
    }

    /**
     * Sets the format to write: {@code "pannier"} (the default), {@code "java"}, or one on the
     * class path, such as {@code "kryo"}. The serializer reads this format, the native one and
     * those in {@link #alsoRead}; a format that was set earlier is not among them.
     *
     * @throws IllegalArgumentException if there is no such format; the message lists the others
     */
    public Builder format(String name) {
      writer = resolve(name);
      return this;
    }

    /**
     * Writes with {@code format}, and stores {@code name} in each header. Under the name {@code
     * "kryo"}, a configured Kryo format shares its messages with {@code format("kryo")}.
     *
     * @param name 1 to 127 ASCII letters, digits and {@code . _ - + / $}; not {@code "pannier"},
     *     {@code "java"} or {@code "fallback"}
     */
    public Builder format(String name, Format format) {
      writer = register(name, format);
      return this;
    }

    /**
     * Writes with {@code format}, under its own {@linkplain Format#name() name}.
     *
     * @throws IllegalArgumentException if it has no valid name, as an anonymous class has not
     */
    public Builder format(Format format) {
      return format(notNull(format, "format").name(), format);
    }

    /**
     * Also reads these formats, such as the one that was written before a switch. Messages in any
     * other are refused, so that a sender cannot pick the parser. Calls add up. Compressions need
     * no such call.
     *
     * @throws IllegalArgumentException if there is no such format; the message lists the others
     */
    public Builder alsoRead(String... names) {
      Set<String> resolved = new HashSet<>();
      for (String name : notNull(names, "names")) {
        resolved.add(resolve(name));
      }
      alsoRead.addAll(resolved);
      return this;
    }

    /**
     * Also reads what {@link #format(String, Format)} wrote under this name. A name stands for one
     * format, the last one given, in both writing and reading.
     */
    public Builder alsoRead(String name, Format format) {
      alsoRead.add(register(name, format));
      return this;
    }

    /**
     * Reads data that has no valid header, such as an earlier serializer's, with {@code format}. A
     * plain Java stream goes to it too, unless the {@code "java"} format is read.
     *
     * <p>Foreign bytes, and a message whose header is damaged, then reach this format instead of
     * being refused. Remove it once the old data is gone.
     */
    public Builder fallback(Format format) {
      providers.put(Formats.FALLBACK, Formats.fallback(format));
      alsoRead.add(Formats.FALLBACK);
      return this;
    }

    /**
     * Writes with the {@link #fallback}, and with no header, so that a release that does not have
     * Pannier can still read the data. It replaces the {@link #format(String) format}, and cannot
     * be combined with compression or the checksum; files have no checksum either. A value whose
     * bytes would be mistaken for a header is refused.
     */
    public Builder writeFallback() {
      writer = Formats.FALLBACK;
      return this;
    }

    /**
     * Compresses messages at the usual level of {@code "deflate"}, {@code "gzip"}, {@code "lz4"} or
     * {@code "zstd"}, or not at all with {@code "none"} (the default). The last two need {@code
     * pannier-compression}. A message under 128 bytes, or whose first 64 KB do not shrink, is
     * stored as it is.
     *
     * @throws IllegalArgumentException if there is no such compression; the message lists the
     *     others
     */
    public Builder compression(String name) {
      String normalized = Formats.normalize(name);
      compression = normalized.equals(Compressions.NONE) ? null : Compressions.named(normalized);
      level = compression == null ? 0 : compression.defaultLevel();
      return this;
    }

    /**
     * Like {@link #compression(String)}, at a level from 1, the fastest, up to 9 for Deflate and
     * GZIP, 17 for LZ4 and 22 for Zstandard. Readers need not know the level.
     *
     * @throws IllegalArgumentException if the compression has no such level
     */
    public Builder compression(String name, int level) {
      String normalized = Formats.normalize(name);
      if (normalized.equals(Compressions.NONE)) {
        throw new IllegalArgumentException("The compression \"none\" has no levels");
      }
      Compression named = Compressions.named(normalized);
      if (level < 1 || level > named.maxLevel()) {
        throw new IllegalArgumentException(
            "The level of " + normalized + " must be 1 to " + named.maxLevel() + ", not " + level);
      }
      this.compression = named;
      this.level = level;
      return this;
    }

    /**
     * Adds a CRC32C to each message, at 7 bytes for every 64 KB. Changed bytes are then refused
     * before they are parsed; without it they may read as another value. It is off by default, and
     * always on for files. It finds accidents, not forgeries.
     *
     * <p>Every reader verifies a checksum that is there, whatever its own setting.
     */
    public Builder checksum(boolean checksum) {
      this.checksum = checksum;
      return this;
    }

    /**
     * Makes the native format's bytes the same whichever equal strings are one instance, for
     * systems that compare keys by their bytes. It is off by default, and readers need not know.
     *
     * <p>If every field of the root is declared with an immutable type (a primitive, box, string,
     * big number, {@code java.time} value, {@code UUID}, {@code URI}, {@code File}, {@code Path},
     * {@code Locale} or {@code Currency}; an enum; or a record or final class with {@code equals}
     * and final fields of such types), the same holds for those parts, which then come back as
     * equal copies. Other sharing, and the order of a hash collection, still show in the bytes.
     */
    public Builder canonical(boolean canonical) {
      this.canonical = canonical;
      return this;
    }

    /**
     * Sets the loader for calls that pass none, in place of the thread's context loader. The
     * serializer keeps it from being collected.
     */
    public Builder classLoader(ClassLoader loader) {
      this.loader = notNull(loader, "loader");
      return this;
    }

    /**
     * Sets the context that {@link PostInitializable} results are handed. Without one they get a
     * context that has no services, and whose default serializer is the one that read them.
     */
    public Builder context(PannierContext context) {
      this.context = notNull(context, "context");
      return this;
    }

    /**
     * Has the native format write and read exactly this class with {@code codec}. There the class
     * counts as allowed; other formats know nothing of the codec. The serializer keeps the class
     * from being collected.
     *
     * @throws IllegalArgumentException if the class has a codec already, or is {@code Object},
     *     {@code String}, a primitive or a box
     */
    public <T> Builder codec(Class<T> type, Codec<T> codec) {
      return addCodec(type, false, codec);
    }

    /**
     * Like {@link #codec}, for a class or interface and all its subtypes, such as generated
     * proxies. Values are stored under the name of {@code type}, so the reader needs no subtype.
     * Where several codecs cover a class, the most specific is used.
     */
    public <T> Builder codecForSubclasses(Class<T> type, Codec<T> codec) {
      return addCodec(type, true, codec);
    }

    /**
     * Limits the size of a message, when writing and reading alike. It is measured on what the
     * format writes: without header or checksum, and before compression. The default is 256 MiB.
     * Only streams and files can pass 2 GB.
     */
    public Builder maxMessageSize(long bytes) {
      maxMessageSize = positive(bytes, "maxMessageSize");
      return this;
    }

    /**
     * Limits nesting, when writing and reading alike. The default is 1,000 levels. In the native
     * format, chains through plain objects, arrays and lists do not count. A much higher limit
     * needs a larger thread stack; an overflow is reported as a {@link LimitExceededException} too.
     */
    public Builder maxDepth(int levels) {
      maxDepth = (int) positive(levels, "maxDepth");
      return this;
    }

    /**
     * Limits the memory that one read may allocate, by Pannier's estimate. The default is half the
     * maximum heap. What allowed classes allocate in their own code is not counted.
     */
    public Builder maxAllocation(long bytes) {
      maxAllocation = positive(bytes, "maxAllocation");
      return this;
    }

    /**
     * Limits the work that one message may cause in the JDK's hash collections, through keys that
     * collide or collections nested as keys. A step is one element that {@code hashCode} or {@code
     * equals} visits. Ordinary collections of any size cost nothing. The default is 32,000,000.
     */
    public Builder maxHashWork(long steps) {
      maxHashWork = positive(steps, "maxHashWork");
      return this;
    }

    /**
     * Limits the readers that one native read may generate for classes whose stored fields differ
     * from today's. The default is 256.
     */
    public Builder maxNewReaders(int readers) {
      maxNewReaders = (int) positive(readers, "maxNewReaders");
      return this;
    }

    /**
     * Reads native data stored under {@code formerName} as {@code type}, which must be allowed.
     * This is {@link FormerName} for a class that you cannot edit.
     *
     * @param formerName as {@link Class#getName()} gave it: {@code a.Outer$Inner}
     * @throws IllegalArgumentException if the name already leads to another class
     */
    public Builder renamedClass(String formerName, Class<?> type) {
      changes = changes.withRenamedClass(notBlank(formerName, "formerName"), notNull(type, "type"));
      return this;
    }

    /**
     * Reads the native field {@code formerName} into the field or record component {@code name}, in
     * {@code type} and its subclasses.
     *
     * @throws IllegalArgumentException if there is no field {@code name}, or the former name
     *     already leads to another
     */
    public Builder renamedField(Class<?> type, String formerName, String name) {
      changes =
          changes.withRenamedMember(
              notNull(type, "type"), notBlank(formerName, "formerName"), notBlank(name, "name"));
      return this;
    }

    /**
     * Reads the native enum constant {@code formerName} as the constant {@code name}.
     *
     * @throws IllegalArgumentException if there is no constant {@code name}, or the former name
     *     already leads to another
     */
    public Builder renamedConstant(Class<? extends Enum<?>> type, String formerName, String name) {
      return renamedField(type, formerName, name);
    }

    /**
     * Declares that a field was removed from {@code type} on purpose, so that its stored values are
     * dropped without a report to the {@link ReadListener}. This is {@link RetiredFields} for a
     * class that you cannot edit.
     */
    public Builder retiredField(Class<?> type, String name) {
      changes = changes.withRetiredField(notNull(type, "type"), notBlank(name, "name"));
      return this;
    }

    /**
     * Supplies a field that a native message lacks, in place of its initializer, zero or null. The
     * supplier is called for each such object, by many threads at once.
     *
     * @throws IllegalArgumentException if there is no such field, or it already has a supplier or
     *     is {@linkplain #requireField required}
     */
    public Builder whenFieldMissing(Class<?> type, String field, Supplier<?> value) {
      changes =
          changes.withMissingField(
              notNull(type, "type"), notBlank(field, "field"), notNull(value, "value"));
      return this;
    }

    /**
     * Makes a native message that lacks this field an {@link IncompatibleClassException}.
     *
     * @throws IllegalArgumentException if there is no such field, or it {@linkplain
     *     #whenFieldMissing has a supplier}
     */
    public Builder requireField(Class<?> type, String field) {
      return whenFieldMissing(type, field, ClassChanges.REQUIRED);
    }

    /** Reads native data of {@code type} even if its explicit {@code serialVersionUID} changed. */
    public Builder ignoreSerialVersionUid(Class<?> type) {
      changes = changes.withAnySerialVersionUid(notNull(type, "type"));
      return this;
    }

    /** Returns a new builder with these settings. Changing either leaves the other as it is. */
    public Builder copy() {
      return new Builder(configuration(), context);
    }

    /**
     * Returns a serializer with these settings.
     *
     * @throws IllegalStateException if {@link #writeFallback} has no fallback, or is combined with
     *     compression or the checksum
     */
    public ObjectSerializer build() {
      if (writer.equals(Formats.FALLBACK)) {
        if (!providers.containsKey(Formats.FALLBACK)) {
          throw new IllegalStateException("writeFallback() needs a fallback(...)");
        }
        if (compression != null || checksum) {
          throw new IllegalStateException(
              "writeFallback() writes no header, so it cannot be combined with "
                  + (checksum ? "checksum(true)" : "compression(...)"));
        }
      }
      return context == null
          ? new PannierContext(configuration()).defaultSerializer()
          : new MessageSerializer(configuration(), context);
    }

    private Configuration configuration() {
      Limits limits =
          new Limits(maxMessageSize, maxDepth, maxAllocation, maxHashWork, maxNewReaders);
      return new Configuration(
          new Settings(allowList, limits, changes, codecs),
          nativeAllowList,
          writer,
          Set.copyOf(alsoRead),
          Map.copyOf(providers),
          compression,
          level,
          checksum,
          canonical,
          loader);
    }

    private String resolve(String name) {
      String normalized = Formats.normalize(name);
      boolean known = providers.containsKey(normalized) && !normalized.equals(Formats.FALLBACK);
      if (!known && !Formats.isBuiltIn(normalized)) {
        providers.put(normalized, Formats.find(normalized));
      }
      return normalized;
    }

    private String register(String name, Format format) {
      String normalized = Formats.normalize(name);
      providers.put(normalized, Formats.given(normalized, format));
      return normalized;
    }

    private Builder addCodec(Class<?> type, boolean subclasses, Codec<?> codec) {
      codecs = codecs.with(notNull(type, "type"), subclasses, notNull(codec, "codec"));
      if (!type.isArray() && !type.isHidden()) {
        nativeAllowList = nativeAllowList.with(type.getName());
      }
      return this;
    }
  }
}
