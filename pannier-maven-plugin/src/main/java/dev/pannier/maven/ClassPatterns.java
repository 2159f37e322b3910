package dev.pannier.maven;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The {@code <includes>} and {@code <excludes>}, in the forms that people type them. */
final class ClassPatterns {
  private static final Pattern SEPARATORS = Pattern.compile("(?U)[\\s,;]+");
  private static final Pattern FILE_SUFFIX =
      Pattern.compile("(\\*|\\p{Lu}[^.]*)\\.(?:class|java)$");
  private static final Pattern PARTS = Pattern.compile("\\*\\*\\.|\\*\\*|\\*|[^*]+");

  private final List<Glob> includes = new ArrayList<>();
  private final List<Glob> excludes = new ArrayList<>();

  ClassPatterns(List<String> includes, List<String> excludes) {
    words(includes).forEach(w -> (w.startsWith("!") ? this.excludes : this.includes).add(glob(w)));
    words(excludes).forEach(word -> this.excludes.add(glob(word)));
    if (this.includes.isEmpty()) {
      throw new RewriteException(
          "Name the classes to rewrite, as in <includes><include>shop.*</include></includes>.");
    }
  }

  boolean includes(String className) {
    return includes.stream().anyMatch(glob -> glob.matches(className));
  }

  boolean excludes(String className) {
    return excludes.stream().anyMatch(glob -> glob.matches(className));
  }

  /** Returns a warning for each pattern that matches none of the classes. */
  List<String> unmatched(Collection<String> classNames) {
    return Stream.concat(includes.stream(), excludes.stream())
        .filter(glob -> classNames.stream().noneMatch(glob::matches))
        .map(glob -> "The pattern " + glob.typed + " matches no class" + hint(glob, classNames))
        .toList();
  }

  private static String hint(Glob glob, Collection<String> classNames) {
    Glob anyCase = new Glob("", Pattern.compile("(?iu)" + glob.regex.pattern()));
    if (classNames.stream().anyMatch(anyCase::matches)) {
      return ": its letter case differs from that of the class names.";
    }
    if (glob.typed.endsWith(".*")
        && classNames.stream().anyMatch(glob(glob.typed + "*")::matches)) {
      return ": write " + glob.typed + "* to take in subpackages.";
    }
    return " compiled in this module.";
  }

  /** Maven passes null for an empty element. */
  private static Stream<String> words(List<String> entries) {
    return entries.stream()
        .filter(Objects::nonNull)
        .map(entry -> entry.replaceAll("!\\s+", "!"))
        .flatMap(SEPARATORS::splitAsStream)
        .filter(word -> !word.isEmpty());
  }

  private static Glob glob(String typed) {
    String dotted = typed.replaceAll("[/\\\\]", ".").replaceAll("^!?\\.*|\\.+$", "");
    String name = FILE_SUFFIX.matcher(dotted).replaceFirst("$1");
    StringBuilder regex = new StringBuilder();
    PARTS
        .matcher(name)
        .results()
        .map(
            part ->
                switch (part.group()) {
                  case "**." -> "(?:.*\\.)?";
                  case "**" -> ".*";
                  case "*" -> "[^.]*";
                  default -> Pattern.quote(part.group());
                })
        .forEach(regex::append);
    // A bare name is a package, or a class with the classes nested in it.
    return new Glob(
        typed, Pattern.compile(name.contains("*") ? regex.toString() : regex + "(?:[.$][^.]*)?"));
  }

  private record Glob(String typed, Pattern regex) {
    boolean matches(String className) {
      return regex.matcher(className).matches()
          || regex.matcher(className.replace('$', '.')).matches();
    }
  }
}
