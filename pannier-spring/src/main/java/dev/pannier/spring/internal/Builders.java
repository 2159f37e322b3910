package dev.pannier.spring.internal;

import dev.pannier.Pannier;
import dev.pannier.spring.SerializerSettings;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import org.springframework.util.unit.DataSize;

/** Hands settings, as people type them, to a builder. An error names the setting. */
public final class Builders {
  private static final Pattern SEPARATORS = Pattern.compile("[,;\\s\\h]+");

  private final String place;

  private Builders(String place) {
    this.place = place;
  }

  /**
   * Applies what is set, and leaves the builder's other settings as they are.
   *
   * @param place what goes before a setting's name in an error
   */
  public static Pannier.Builder apply(
      SerializerSettings settings, Pannier.Builder builder, String place) {
    return applyOver(new SerializerSettings(), settings, builder, place);
  }

  /** Like {@link #apply}, for a builder that has the {@code inherited} settings already. */
  public static Pannier.Builder applyOver(
      SerializerSettings inherited,
      SerializerSettings settings,
      Pannier.Builder builder,
      String place) {
    new Builders(place).applyAll(inherited, settings, builder);
    return builder;
  }

  /** Returns the separate values of a list whose elements may hold several. */
  public static List<String> words(List<String> values) {
    String text = String.join(",", values).replaceAll("!\\h+", "!");
    return SEPARATORS.splitAsStream(text).filter(word -> !word.isEmpty()).toList();
  }

  private void applyAll(
      SerializerSettings inherited, SerializerSettings settings, Pannier.Builder builder) {
    set("format", settings.getFormat(), builder::format);
    words(settings.getAlsoRead()).forEach(name -> set("also-read", name, builder::alsoRead));
    settings.getAllow().forEach(patterns -> Garbling.refuse(place + "allow", patterns));
    words(settings.getAllow()).forEach(pattern -> set("allow", pattern, builder::allow));
    set("compression", settings.getCompression(), builder::compression);
    String compression =
        (StringUtils.hasText(settings.getCompression()) ? settings : inherited).getCompression();
    set(
        "compression-level",
        settings.getCompressionLevel(),
        level -> builder.compression(levelled(compression), level));
    set("checksum", settings.getChecksum(), builder::checksum);
    set("max-message-size", settings.getMaxMessageSize(), s -> builder.maxMessageSize(bytes(s)));
    set("max-depth", settings.getMaxDepth(), builder::maxDepth);
    set("max-allocation", settings.getMaxAllocation(), s -> builder.maxAllocation(bytes(s)));
    set("max-hash-work", settings.getMaxHashWork(), builder::maxHashWork);
    set("max-new-readers", settings.getMaxNewReaders(), builder::maxNewReaders);
  }

  private <T> void set(String name, @Nullable T value, Consumer<T> setter) {
    if (value == null || (value instanceof String text && text.isBlank())) {
      return;
    }
    try {
      setter.accept(value);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(place + name + ": " + e.getMessage());
    }
  }

  private static String levelled(@Nullable String compression) {
    if (compression == null || compression.isBlank()) {
      throw new IllegalArgumentException("Set the compression beside its level");
    }
    return compression;
  }

  private static long bytes(String size) {
    String plain = StringUtils.trimAllWhitespace(size).toUpperCase(Locale.ROOT);
    try {
      return DataSize.parse(plain.replace("IB", "B")).toBytes();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "\"" + size + "\" is not a size. Give a whole number of B, KB, MB, GB or TB", e);
    }
  }
}
