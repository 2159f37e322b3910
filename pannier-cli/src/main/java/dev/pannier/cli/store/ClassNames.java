package dev.pannier.cli.store;

import dev.pannier.ObjectSerializer;
import dev.pannier.SerializationException;
import dev.pannier.cli.inspect.Messages;
import dev.pannier.inspect.Envelope;
import dev.pannier.inspect.StoredMessage;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gathers the classes that messages name, in the form that an allow list takes. */
final class ClassNames {
  private static final Pattern ARRAY = Pattern.compile("^\\[+(?:L(.*);|.)$");
  private static final Set<String> PRIMITIVES =
      Set.of("boolean", "byte", "char", "short", "int", "long", "float", "double", "void");

  private final SortedSet<String> names = new TreeSet<>();
  private final @Nullable ClassLoader loader;
  private final @Nullable ObjectSerializer serializer;

  ClassNames(Application application, @Nullable ClassLoader loader) {
    this.loader = loader;
    this.serializer = loader == null ? null : application.builder(new Recorder(loader)).build();
  }

  void addThoseIn(byte[] bytes) {
    Envelope envelope = Messages.envelope(bytes);
    if (envelope.format().equals(Messages.NATIVE)) {
      StoredMessage message = Messages.open(bytes);
      message.classNames().forEach(this::add);
      Messages.walk(
          message.root(),
          value -> {
            if (!value.isReference()) {
              value.mentionedClasses().forEach(this::add);
            }
            return !value.isReference();
          });
    } else if (!envelope.format().equals("java") || !addThoseInJavaStream(envelope.body())) {
      if (serializer == null) {
        throw new SerializationException(
            "This value, in the format %s, can be read only with --class-path and --allow"
                .formatted(envelope.format()));
      }
      serializer.deserialize(bytes, Object.class);
    }
  }

  /**
   * Returns the names, with their superclasses if there is a class path: those need allowing too.
   */
  SortedSet<String> sorted() {
    for (String name : loader == null ? List.<String>of() : List.copyOf(names)) {
      try {
        Class<?> type = Class.forName(name, false, loader).getSuperclass();
        for (; type != null && type != Object.class; type = type.getSuperclass()) {
          names.add(type.getName());
        }
      } catch (ClassNotFoundException | LinkageError gone) {
        // The data names it all the same, as it may in a field that has been removed.
      }
    }
    return names;
  }

  private boolean addThoseInJavaStream(byte[] stream) {
    try {
      JavaStreamNames.scan(stream, this::add);
      return true;
    } catch (IOException | RuntimeException | StackOverflowError e) {
      return false;
    }
  }

  /** An array counts as its element type. */
  private void add(String name) {
    String element = name.startsWith("[") ? ARRAY.matcher(name).replaceFirst("$1") : name;
    if (!element.isEmpty() && !PRIMITIVES.contains(element)) {
      names.add(element);
    }
  }

  /** Hears what a format asks for, but not what the classes themselves link to. */
  private final class Recorder extends ClassLoader {
    Recorder(ClassLoader parent) {
      super(parent);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      add(name);
      return super.loadClass(name, resolve);
    }
  }
}
