package dev.pannier.cli.store;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputFilter.Status;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.util.List;
import java.util.function.Consumer;

/**
 * Finds the class names in a Java stream, and creates none of its objects. Told that a class is
 * missing, the JDK passes over its data by the stream's own descriptors.
 *
 * <p>That fails for a class whose {@code writeObject} leaves out the fields that it declares.
 */
final class JavaStreamNames extends ObjectInputStream {
  private final Consumer<String> names;

  private JavaStreamNames(ByteArrayInputStream in, Consumer<String> names) throws IOException {
    super(in);
    this.names = names;
    setObjectInputFilter(
        info -> info.arrayLength() > in.available() + 1L ? Status.REJECTED : Status.UNDECIDED);
  }

  static void scan(byte[] stream, Consumer<String> names) throws IOException {
    ByteArrayInputStream bytes = new ByteArrayInputStream(stream);
    try (JavaStreamNames in = new JavaStreamNames(bytes, names)) {
      in.readObject();
    } catch (ClassNotFoundException expected) {
      // It is thrown once the whole object has been passed.
    }
    if (bytes.available() > 0) {
      throw new IOException("The object ended before the stream did");
    }
  }

  @Override
  protected Class<?> resolveClass(ObjectStreamClass descriptor)
      throws IOException, ClassNotFoundException {
    String name = descriptor.getName();
    if (name.matches("\\[[ZBCSIJFD]")) {
      return super.resolveClass(descriptor); // Else its elements would be taken for objects.
    }
    names.accept(name);
    throw new ClassNotFoundException(name);
  }

  @Override
  protected Class<?> resolveProxyClass(String[] interfaces) throws ClassNotFoundException {
    List.of(interfaces).forEach(names);
    throw new ClassNotFoundException();
  }
}
