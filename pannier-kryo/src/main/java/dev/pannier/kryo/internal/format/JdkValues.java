package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.DefaultArraySerializers;
import com.esotericsoftware.kryo.serializers.DefaultSerializers;
import com.esotericsoftware.kryo.serializers.OptionalSerializers;
import com.esotericsoftware.kryo.serializers.TimeSerializers;
import dev.pannier.UnavailableClassException;
import dev.pannier.kryo.internal.guard.CheckedBooleans;
import dev.pannier.kryo.internal.guard.Failures;
import java.lang.reflect.Proxy;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.AbstractMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The JDK's values that have a faster or a more exact form than their {@link JavaForm}. */
final class JdkValues {
  private JdkValues() {}

  /** Replaces the serializers that Kryo's constructor registers, which check nothing. */
  static void replacePreregistered(Kryo kryo) {
    for (Primitive kind : Primitive.ALL) {
      kryo.register(kind.scalar, new ScalarSerializer(kind));
    }
  }

  static @Nullable FormatSerializer find(Class<?> type) {
    Primitive kind = Primitive.of(type);
    if (kind.scalar == type) {
      return new ScalarSerializer(kind);
    }
    Serializer<?> kryos = rightInKryo(type);
    if (kryos != null) {
      return LeafSerializer.of(type, kryos);
    }
    return switch (type.getName()) {
      case "java.lang.Object" -> constant(type, Object::new);
      case "java.lang.Class" -> classes();
      case "java.lang.invoke.SerializedLambda" -> JavaForm.serializerFor(type);
      case "java.util.Locale" ->
          new LeafSerializer(Locale.class, JdkValues::writeLocale, JdkValues::readLocale);
      case "java.time.ZonedDateTime" -> zonedDateTimes();
      case "java.nio.file.Path" -> paths();
      case "java.nio.ByteBuffer" -> PartsSerializer.of(type, ByteBuffers::split, ByteBuffers::join);
      case "java.util.Optional" ->
          PartsSerializer.of(
              type,
              value -> parts(((Optional<?>) value).orElse(null)),
              parts -> Optional.ofNullable(parts[0]));
      case "java.util.concurrent.atomic.AtomicReference" ->
          PartsSerializer.of(
              type,
              value -> parts(((AtomicReference<?>) value).get()),
              parts -> new AtomicReference<>(parts[0]));
      case "java.util.AbstractMap$SimpleEntry" -> entries(type, AbstractMap.SimpleEntry::new);
      case "java.util.AbstractMap$SimpleImmutableEntry" ->
          entries(type, AbstractMap.SimpleImmutableEntry::new);
      case "java.util.KeyValueHolder" -> entries(type, Map::entry);
      default -> null;
    };
  }

  private static @Nullable Serializer<?> rightInKryo(Class<?> type) {
    return switch (type.getTypeName()) {
      case "boolean[]" -> new CheckedBooleans();
      case "byte[]" -> new DefaultArraySerializers.ByteArraySerializer();
      case "char[]" -> new DefaultArraySerializers.CharArraySerializer();
      case "short[]" -> new DefaultArraySerializers.ShortArraySerializer();
      case "int[]" -> new DefaultArraySerializers.IntArraySerializer();
      case "long[]" -> new DefaultArraySerializers.LongArraySerializer();
      case "float[]" -> new DefaultArraySerializers.FloatArraySerializer();
      case "double[]" -> new DefaultArraySerializers.DoubleArraySerializer();
      case "java.lang.StringBuilder" -> new DefaultSerializers.StringBuilderSerializer();
      case "java.lang.StringBuffer" -> new DefaultSerializers.StringBufferSerializer();
      case "java.math.BigInteger" -> new DefaultSerializers.BigIntegerSerializer();
      case "java.math.BigDecimal" -> new DefaultSerializers.BigDecimalSerializer();
      case "java.net.URI" -> new DefaultSerializers.URISerializer();
      case "java.nio.charset.Charset" -> new DefaultSerializers.CharsetSerializer();
      case "java.util.Date", "java.sql.Date", "java.sql.Time" ->
          new DefaultSerializers.DateSerializer();
      case "java.sql.Timestamp" -> new DefaultSerializers.TimestampSerializer();
      case "java.util.BitSet" -> new DefaultSerializers.BitSetSerializer();
      case "java.util.Currency" -> new DefaultSerializers.CurrencySerializer();
      case "java.util.UUID" -> new DefaultSerializers.UUIDSerializer();
      case "java.util.OptionalInt" -> new OptionalSerializers.OptionalIntSerializer();
      case "java.util.OptionalLong" -> new OptionalSerializers.OptionalLongSerializer();
      case "java.util.OptionalDouble" -> new OptionalSerializers.OptionalDoubleSerializer();
      case "java.util.concurrent.atomic.AtomicBoolean" ->
          new DefaultSerializers.AtomicBooleanSerializer();
      case "java.util.concurrent.atomic.AtomicInteger" ->
          new DefaultSerializers.AtomicIntegerSerializer();
      case "java.util.concurrent.atomic.AtomicLong" ->
          new DefaultSerializers.AtomicLongSerializer();
      case "java.time.Duration" -> new TimeSerializers.DurationSerializer();
      case "java.time.Instant" -> new TimeSerializers.InstantSerializer();
      case "java.time.LocalDate" -> new TimeSerializers.LocalDateSerializer();
      case "java.time.LocalDateTime" -> new TimeSerializers.LocalDateTimeSerializer();
      case "java.time.LocalTime" -> new TimeSerializers.LocalTimeSerializer();
      case "java.time.MonthDay" -> new TimeSerializers.MonthDaySerializer();
      case "java.time.OffsetDateTime" -> new TimeSerializers.OffsetDateTimeSerializer();
      case "java.time.OffsetTime" -> new TimeSerializers.OffsetTimeSerializer();
      case "java.time.Period" -> new TimeSerializers.PeriodSerializer();
      case "java.time.Year" -> new TimeSerializers.YearSerializer();
      case "java.time.YearMonth" -> new TimeSerializers.YearMonthSerializer();
      case "java.time.ZoneOffset" -> new TimeSerializers.ZoneOffsetSerializer();
      case "java.time.ZoneRegion" -> new TimeSerializers.ZoneIdSerializer();
      default -> null;
    };
  }

  static @Nullable Object[] parts(@Nullable Object... parts) {
    return parts;
  }

  static FormatSerializer constant(Class<?> type, Supplier<Object> value) {
    return new LeafSerializer(type, (kryo, output, ignored) -> {}, (kryo, input) -> value.get());
  }

  private static FormatSerializer entries(
      Class<?> type, BiFunction<Object, Object, Object> create) {
    return PartsSerializer.of(
        type,
        value -> parts(((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue()),
        parts -> create.apply(parts[0], parts[1]));
  }

  private static FormatSerializer classes() {
    return new LeafSerializer(
        Class.class,
        (kryo, output, type) -> {
          if (type.isHidden() || Proxy.isProxyClass(type)) {
            throw Failures.refused(Class.class, "it stands for a class generated at run time");
          }
          kryo.guard().checkAllowed(type);
          output.writeString(type.getName());
        },
        (kryo, input) -> {
          try {
            return kryo.guard().context().loadClass(LeafSerializer.readText(input));
          } catch (UnavailableClassException e) {
            return kryo.references.lose(e);
          }
        });
  }

  /** Kryo's drops the offset, and with it the second of the two hours when summer time ends. */
  private static FormatSerializer zonedDateTimes() {
    Serializer<OffsetDateTime> times = new TimeSerializers.OffsetDateTimeSerializer();
    return new LeafSerializer(
        ZonedDateTime.class,
        (kryo, output, value) -> {
          times.write(kryo, output, value.toOffsetDateTime());
          output.writeString(value.getZone().getId());
        },
        (kryo, input) ->
            times
                .read(kryo, input, OffsetDateTime.class)
                .atZoneSameInstant(ZoneId.of(input.readString())));
  }

  private static FormatSerializer paths() {
    return new LeafSerializer(
        Path.class,
        (kryo, output, path) -> {
          if (path.getFileSystem() != FileSystems.getDefault()) {
            throw Failures.refused(Path.class, "it is not of the default file system");
          }
          output.writeString(path.toString());
        },
        (kryo, input) -> Path.of(input.readString()));
  }

  /** Kryo's drops the script and the extensions, and a language tag drops an ill-formed variant. */
  private static void writeLocale(FormatKryo kryo, Output output, Locale locale) {
    boolean needsTag = locale.hasExtensions() || !locale.getScript().isEmpty();
    output.writeBoolean(needsTag);
    if (!needsTag) {
      output.writeString(locale.getLanguage());
      output.writeString(locale.getCountry());
      output.writeString(locale.getVariant());
    } else if (Locale.forLanguageTag(locale.toLanguageTag()).equals(locale)) {
      output.writeString(locale.toLanguageTag());
    } else {
      throw Failures.refused(Locale.class, "no language tag describes it");
    }
  }

  private static Locale readLocale(FormatKryo kryo, Input input) {
    return input.readBoolean()
        ? Locale.forLanguageTag(input.readString())
        : new Locale(input.readString(), input.readString(), input.readString());
  }
}
