package dev.pannier.cli.compare;

import dev.pannier.cli.text.ClassPath;
import dev.pannier.cli.text.CommandException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The user's method that returns a sample. */
record SampleMethod(String className, String methodName) {
  /** As in Javadoc or a method reference, with or without the parentheses. */
  private static final Pattern SYNTAX =
      Pattern.compile(
          "\\s*([\\p{javaJavaIdentifierPart}.]+)\\s*(?:#|::)\\s*(\\p{javaJavaIdentifierPart}+)\\s*(?:\\(\\s*\\))?\\s*");

  static Optional<SampleMethod> parse(String text) {
    Matcher matcher = SYNTAX.matcher(text);
    return matcher.matches()
        ? Optional.of(new SampleMethod(matcher.group(1), matcher.group(2)))
        : Optional.empty();
  }

  /** Returns the sample, or throws a {@link CommandException} that says why there is none. */
  Object call(ClassLoader loader, ClassPath classPath) {
    try {
      Class<?> type = load(loader, className);
      Method method = find(type);
      method.setAccessible(true);
      Object sample =
          method.invoke(Modifier.isStatic(method.getModifiers()) ? null : instantiate(type));
      if (sample == null) {
        throw new CommandException(this + " returned nothing. It has to return the sample");
      }
      return sample;
    } catch (ClassNotFoundException e) {
      throw new CommandException(
          "Class "
              + className
              + " was not found. Give its name with its package. "
              + classPath.adviceOnMissingClass());
    } catch (InvocationTargetException | ExceptionInInitializerError e) {
      throw failure(e.getCause() != null ? e.getCause() : e, classPath);
    } catch (ReflectiveOperationException | LinkageError e) {
      throw failure(e, classPath);
    }
  }

  private CommandException failure(Throwable failure, ClassPath classPath) {
    if (failure instanceof NoClassDefFoundError
        && failure.getCause() instanceof ClassNotFoundException missing) {
      return new CommandException(
          this + " needs class " + missing.getMessage() + ". " + classPath.adviceOnMissingClass());
    } else if (failure instanceof UnsupportedClassVersionError) {
      return new CommandException(
          this
              + " was compiled for a Java newer than "
              + Runtime.version().feature()
              + ". Set JAVA_HOME to that JDK");
    }
    return new CommandException(this + " failed: " + failure);
  }

  /** Also finds a nested class by its name in source code, {@code Outer.Inner}. */
  private static Class<?> load(ClassLoader loader, String name) throws ClassNotFoundException {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException e) {
      int dot = name.lastIndexOf('.');
      if (dot < 0) {
        throw e;
      }
      return load(loader, name.substring(0, dot) + "$" + name.substring(dot + 1));
    }
  }

  private Method find(Class<?> type) {
    List<Method> methods = new ArrayList<>(List.of(type.getMethods()));
    for (Class<?> c = type; c != null; c = c.getSuperclass()) {
      methods.addAll(List.of(c.getDeclaredMethods()));
    }
    methods.removeIf(
        method ->
            method.getParameterCount() > 0
                || method.isSynthetic()
                || method.getDeclaringClass() == Object.class);
    for (Method method : methods) {
      if (method.getName().equals(methodName)) {
        return method;
      }
    }
    List<String> names = methods.stream().map(Method::getName).distinct().sorted().toList();
    throw new CommandException(
        className
            + " has no method "
            + methodName
            + " without parameters"
            + (names.isEmpty() ? "" : ". It has: " + String.join(", ", names)));
  }

  private Object instantiate(Class<?> type) throws ReflectiveOperationException {
    try {
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      return constructor.newInstance();
    } catch (NoSuchMethodException | InstantiationException e) {
      throw new CommandException(
          this
              + " is not static, and its class cannot be created without arguments. Make the method static");
    }
  }

  @Override
  public String toString() {
    return className + "#" + methodName;
  }
}
