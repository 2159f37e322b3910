package dev.pannier.internal.message;

import dev.pannier.internal.Arguments;
import dev.pannier.spi.Format;
import dev.pannier.spi.FormatProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.ServiceLoader;

/** The names of formats, and the formats that the class path offers. */
public final class Formats {
  public static final String NATIVE = "pannier";
  public static final String JAVA = "java";
  public static final String FALLBACK = "fallback";
  static final String KRYO = "kryo";

  private static final int MAX_NAME_LENGTH = 127;

  private record Given(String name, Format create) implements FormatProvider {}

  private Formats() {}

  /** Returns a format's or compression's name as it is stored and compared. */
  public static String normalize(String name) {
    return Arguments.notNull(name, "name").strip().toLowerCase(Locale.ROOT);
  }

  public static boolean isBuiltIn(String name) {
    return name.equals(NATIVE) || name.equals(JAVA);
  }

  public static List<String> names() {
    List<String> names = new ArrayList<>(List.of(NATIVE, JAVA));
    for (FormatProvider provider : providers()) {
      names.add(normalize(provider.name()));
    }
    return List.copyOf(names);
  }

  /** Returns the provider on the class path that has this normalized name. */
  public static FormatProvider find(String name) {
    for (FormatProvider provider : providers()) {
      if (normalize(provider.name()).equals(name) && isName(name)) {
        return provider;
      }
    }
    throw new IllegalArgumentException(
        "There is no format \""
            + name
            + "\". The class path has "
            + String.join(", ", names())
            + (name.equals(KRYO) ? ". Add the dependency dev.pannier:pannier-kryo" : ""));
  }

  /** Returns a provider for a format that the application made itself. */
  public static FormatProvider given(String name, Format format) {
    if (isBuiltIn(name) || name.equals(FALLBACK)) {
      throw new IllegalArgumentException("The format name \"" + name + "\" is Pannier's own");
    }
    if (!isName(name)) {
      throw new IllegalArgumentException(
          "\""
              + name
              + "\" cannot name a format. Give it a name of 1 to 127 ASCII letters, digits and"
              + " . _ - + / $");
    }
    return new Given(name, Arguments.notNull(format, "format"));
  }

  public static FormatProvider fallback(Format format) {
    return new Given(FALLBACK, Arguments.notNull(format, "format"));
  }

  /** Returns whether a header may spell out this name. */
  static boolean isName(String name) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (!(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9') && "._-+/$".indexOf(c) < 0) {
        return false;
      }
    }
    return !name.isEmpty()
        && name.length() <= MAX_NAME_LENGTH
        && !isBuiltIn(name)
        && !name.equals(FALLBACK);
  }

  /** Returns what to add to a builder so that it reads this format. */
  static String howToRead(String name) {
    if (names().contains(name)) {
      return "add .alsoRead(\"" + name + "\") to the builder";
    }
    return name.equals(KRYO)
        ? "add the dependency dev.pannier:pannier-kryo, and .alsoRead(\"kryo\") to the builder"
        : "add .alsoRead(\"" + name + "\", format) to the builder";
  }

  /** A provider from the thread's context loader would pin that loader. */
  private static Iterable<FormatProvider> providers() {
    return ServiceLoader.load(FormatProvider.class, Formats.class.getClassLoader());
  }
}
