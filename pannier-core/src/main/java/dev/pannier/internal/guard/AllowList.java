package dev.pannier.internal.guard;

import dev.pannier.DamagedDataException;
import dev.pannier.UnavailableClassException;
import dev.pannier.internal.Primitives;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides by name which classes may be written and read, so that a refused class is never loaded. A
 * denial wins over everything else, whatever the order of the patterns. Immutable.
 */
public final class AllowList {
  public static final AllowList DEFAULT = new AllowList(List.of());

  private static final int MAX_ARRAY_DIMENSIONS = 255;

  private enum Reach {
    CLASS(0),
    PACKAGE(1),
    SUBPACKAGES(2);

    final int stars;

    Reach(int stars) {
      this.stars = stars;
    }
  }

  /** The stem is a class name, or a package name with its last dot. */
  private record Rule(String text, boolean denies, String stem, Reach reach) {
    boolean matches(String name) {
      return reach == Reach.CLASS
          ? name.equals(stem)
          : name.startsWith(stem)
              && (reach == Reach.SUBPACKAGES || name.indexOf('.', stem.length()) < 0);
    }
  }

  private final List<Rule> rules;

  private AllowList(List<Rule> rules) {
    this.rules = rules;
  }

  /** Returns this list with one more pattern. */
  public AllowList with(String pattern) {
    List<Rule> more = new ArrayList<>(rules);
    more.add(parse(pattern.strip()));
    return new AllowList(List.copyOf(more));
  }

  /** Returns the packages that the application allowed, each with its last dot. */
  public List<String> allowedPackages() {
    List<String> packages = new ArrayList<>();
    for (Rule rule : rules) {
      if (!rule.denies) {
        packages.add(rule.stem.substring(0, rule.stem.lastIndexOf('.') + 1));
      }
    }
    return packages;
  }

  /** Returns whether a pattern refuses this name outright. */
  public boolean denies(String name) {
    return firstMatch(name, true) != null;
  }

  /** Returns whether the name of a class that is not an array passes. */
  public boolean allows(String name) {
    return !denies(name) && (firstMatch(name, false) != null || JdkTypes.contains(name));
  }

  /** Checks a JDK type that needs no pattern, whatever the name of its implementation. */
  public void checkNotDenied(String name) {
    if (denies(name)) {
      checkName(name);
    }
  }

  /** Checks a class, its superclasses, an array's element type and a proxy's interfaces. */
  public void check(Class<?> type) {
    if (type.isArray()) {
      check(type.getComponentType());
    } else if (Proxy.isProxyClass(type)) {
      checkName(Proxy.class.getName());
      for (Class<?> implemented : type.getInterfaces()) {
        check(implemented);
      }
    } else if (!type.isPrimitive()) {
      // The body of an enum constant has no name that a user would know.
      boolean constantBody = type.getSuperclass() != null && type.getSuperclass().isEnum();
      for (Class<?> c = constantBody ? type.getSuperclass() : type;
          c != null;
          c = c.getSuperclass()) {
        checkName(c.getName());
      }
    }
  }

  /** Checks any name that {@link Class#getName()} gives, then loads without initializing. */
  public Class<?> load(String name, ClassLoader loader) {
    int dimensions = 0;
    while (dimensions < name.length() && name.charAt(dimensions) == '[') {
      dimensions++;
    }
    if (dimensions == 0) {
      Class<?> primitive = Primitives.named(name);
      return primitive != null ? primitive : loadNamed(name, loader);
    }
    String element = name.substring(dimensions);
    if (dimensions <= MAX_ARRAY_DIMENSIONS) {
      if (element.length() == 1 && "ZBCSIJFD".contains(element)) {
        return forName(name, loader);
      }
      if (element.startsWith("L") && element.endsWith(";")) {
        Class<?> type = loadNamed(element.substring(1, element.length() - 1), loader);
        for (int i = 0; i < dimensions; i++) {
          type = type.arrayType();
        }
        return type;
      }
    }
    throw malformedName();
  }

  private Class<?> loadNamed(String name, ClassLoader loader) {
    if (!isClassName(name)) {
      throw malformedName();
    }
    checkName(name);
    Class<?> type = forName(name, loader);
    check(type);
    return type;
  }

  private static Class<?> forName(String name, ClassLoader loader) {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException | LinkageError e) {
      throw UnavailableClassException.missing(name, e);
    }
  }

  private void checkName(String name) {
    if (allows(name)) {
      return;
    }
    Rule denial = firstMatch(name, true);
    throw UnavailableClassException.notAllowed(
        name,
        denial != null
            ? "Class " + name + " is not allowed: the pattern \"" + denial.text + "\" denies it"
            : "Class "
                + name
                + " is not allowed. If you trust it, add .allow(\""
                + name
                + "\") to the builder");
  }

  private @Nullable Rule firstMatch(String name, boolean denies) {
    for (Rule rule : rules) {
      if (rule.denies == denies && rule.matches(name)) {
        return rule;
      }
    }
    return null;
  }

  private static Rule parse(String text) {
    boolean denies = text.startsWith("!");
    String body = denies ? text.substring(1).strip() : text;
    Reach reach =
        body.endsWith("**") ? Reach.SUBPACKAGES : body.endsWith("*") ? Reach.PACKAGE : Reach.CLASS;
    String stem = body.substring(0, body.length() - reach.stars);
    boolean valid =
        reach == Reach.CLASS
            ? isClassName(stem)
            : stem.isEmpty() || (stem.endsWith(".") && isClassName(stem + "A"));
    if (!valid) {
      throw new IllegalArgumentException(
          "\""
              + text
              + "\" is not a pattern. Give one per argument: a.B for a class, a.* for a package,"
              + " a.** with its subpackages, or one of these after ! to deny it");
    }
    return new Rule(text, denies, stem, reach);
  }

  /** Keeps out what could pass for another name, or forge a line in a log. */
  private static boolean isClassName(String name) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c <= ' ' || "/;[*,!\"\\".indexOf(c) >= 0 || Character.isISOControl(c)) {
        return false;
      }
    }
    return !name.isEmpty() && !name.startsWith(".") && !name.endsWith(".") && !name.contains("..");
  }

  private static DamagedDataException malformedName() {
    return Damage.of("it holds a malformed class name");
  }
}
