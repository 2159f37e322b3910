package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.io.Input;
import dev.pannier.IncompatibleClassException;
import dev.pannier.kryo.internal.guard.Failures;
import dev.pannier.kryo.internal.guard.Guard;
import dev.pannier.kryo.internal.guard.GuardedInput;
import dev.pannier.kryo.internal.guard.GuardedKryo;
import dev.pannier.kryo.internal.guard.GuardedObjectInput;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamField;
import java.io.StreamCorruptedException;
import java.lang.invoke.SerializedLambda;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts together what {@link JavaForm} took apart. */
final class JavaFormReader extends GuardedObjectInput {
  private final Class<?> type;
  private final Object[] parts;
  private final Input stream;

  private JavaFormReader(Guard guard, Class<?> type, Object[] parts, Input stream)
      throws IOException {
    super(stream, guard);
    this.type = type;
    this.parts = parts;
    this.stream = stream;
  }

  static Object join(FormatKryo kryo, Class<?> type, Object[] parts) {
    byte[] stored = (byte[]) parts[parts.length - 1];
    kryo.guard().chargeAllocation(stored.length);
    Input stream = new GuardedInput(stored.clone(), 0, stored.length, kryo.guard());
    try (JavaFormReader reader = new JavaFormReader(kryo.guard(), type, parts, stream)) {
      return Objects.requireNonNull(reader.readObject());
    } catch (InvalidClassException | ClassCastException e) {
      Failures.rethrowKnown(e);
      throw new IncompatibleClassException(
          "The stored fields of "
              + type.getName()
              + " do not fit it, or jdk.serialFilter refuses it. See the cause",
          e);
    } catch (IOException | ClassNotFoundException | RuntimeException | InternalError e) {
      Failures.rethrowKnown(e);
      // An application's readObject, or a lambda that has changed, may refuse sound bytes.
      boolean onlyJdkCodeRan = Members.isJdk(type) && type != SerializedLambda.class;
      throw onlyJdkCodeRan || e instanceof StreamCorruptedException || e instanceof EOFException
          ? Failures.damaged("it holds a malformed " + type.getName(), e)
          : Failures.foreign("read", e);
    }
  }

  /** Lets an application's exception gain and lose fields, as its other classes may. */
  @Override
  protected ObjectStreamClass readClassDescriptor() throws IOException, ClassNotFoundException {
    // A descriptor starts with the class's name and its serialVersionUID, which is overwritten.
    int start = stream.position();
    Class<?> named = guard.loadClass(new DataInputStream(stream).readUTF());
    ObjectStreamClass local = Members.isJdk(named) ? null : ObjectStreamClass.lookup(named);
    if (local != null) {
      ByteBuffer.wrap(stream.getBuffer()).putLong(stream.position(), local.getSerialVersionUID());
    }
    stream.setPosition(start);
    ObjectStreamClass stored = super.readClassDescriptor();
    if (local != null && named.isAssignableFrom(type)) {
      for (ObjectStreamField field : stored.getFields()) {
        if (local.getField(field.getName()) == null) {
          guard.context().fieldSkipped(type, field.getName());
        }
      }
    }
    return stored;
  }

  @Override
  protected Class<?> resolveClass(ObjectStreamClass stored) {
    Class<?> named = super.resolveClass(stored);
    if (!JavaForm.mayName(type, named)) {
      throw Failures.damaged("it holds a malformed " + type.getName());
    }
    return named;
  }

  @Override
  protected Class<?> resolveProxyClass(String[] names) {
    throw Failures.damaged("it holds a malformed " + type.getName());
  }

  @Override
  protected @Nullable Object resolveObject(@Nullable Object value) {
    guard.chargeAllocation(GuardedKryo.OBJECT_SIZE);
    return value instanceof String number ? substitute(parts[Integer.parseInt(number)]) : value;
  }
}
