package dev.pannier.kryo.internal.format;

import dev.pannier.SerializationException;
import dev.pannier.kryo.internal.guard.Failures;
import dev.pannier.kryo.internal.guard.GuardedObjectOutput;
import dev.pannier.kryo.internal.guard.Placement;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes apart one object whose fields the JDK keeps closed: an exception, a lambda, a calendar.
 *
 * <p>Java serialization writes that object alone. Each object inside it is swapped for its number
 * and handed to Kryo as a part, so it stays shared, need not be {@code Serializable}, and passes
 * the same checks as any other. The Java stream is the last part; {@link JavaFormReader} reads it.
 */
final class JavaForm extends GuardedObjectOutput {

  /** The JDK swaps some objects for these before a stream sees them. */
  private static final Set<String> SERIAL_PROXIES =
      Set.of(
          "java.lang.invoke.SerializedLambda",
          "java.net.InetAddress",
          "java.time.Ser",
          "java.time.chrono.Ser",
          "java.time.zone.Ser",
          "java.util.CollSer",
          "java.util.Collections$SynchronizedList",
          "java.util.Collections$UnmodifiableList");

  private final FormatKryo kryo;
  private final Object value;
  private final List<Object> parts = new ArrayList<>();
  private boolean started;

  private JavaForm(FormatKryo kryo, Object value, OutputStream out) throws IOException {
    super(out, kryo.guard());
    this.kryo = kryo;
    this.value = value;
    enableReplaceObject(true);
  }

  static FormatSerializer serializerFor(Class<?> type) {
    return new PartsSerializer(
        type,
        Placement.BLIND,
        JavaForm::split,
        (kryo, parts) -> JavaFormReader.join(kryo, type, parts));
  }

  /** Returns only the objects inside {@code value}. */
  static Object[] partsOf(FormatKryo kryo, Object value) {
    return write(kryo, value, OutputStream.nullOutputStream()).toArray();
  }

  private static Object[] split(FormatKryo kryo, Object value) {
    if (!(value instanceof Serializable)) {
      throw new SerializationException(
          "A lambda in "
              + value.getClass().getNestHost().getName()
              + " is not serializable, in this format or the native format. Cast it to an"
              + " intersection with Serializable, or make its field transient");
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);
    // A calendar changes itself while it is written.
    List<Object> parts =
        write(kryo, value instanceof Calendar calendar ? calendar.clone() : value, bytes);
    parts.add(bytes.toByteArray());
    return parts.toArray();
  }

  private static List<Object> write(FormatKryo kryo, Object value, OutputStream out) {
    try (JavaForm form = new JavaForm(kryo, value, out)) {
      form.writeObject(value);
      return form.parts;
    } catch (IOException e) {
      throw Failures.foreign("write", e);
    }
  }

  /** Returns the enum of an empty {@code EnumMap} or {@code EnumSet}, which no method tells. */
  static Class<?> enumNamedBy(Object container) {
    List<Class<?>> named = new ArrayList<>();
    try (ObjectOutputStream out =
        new ObjectOutputStream(OutputStream.nullOutputStream()) {
          @Override
          protected void annotateClass(Class<?> type) {
            named.add(type);
          }
        }) {
      out.writeObject(container);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return named.stream().filter(Class::isEnum).findFirst().orElseThrow();
  }

  /**
   * Returns whether the stream of a {@code type} may name {@code named}. It may name no other
   * collection, since one in the stream would be filled outside the budget for hashing.
   */
  static boolean mayName(Class<?> type, Class<?> named) {
    return named.isAssignableFrom(type)
        || Modifier.isAbstract(named.getModifiers())
        || !(Collection.class.isAssignableFrom(named) || Map.class.isAssignableFrom(named));
  }

  @Override
  protected void annotateClass(Class<?> type) {
    super.annotateClass(type);
    if (!mayName(value.getClass(), type)) {
      throw Failures.refused(value.getClass(), "it names the collection class " + type.getName());
    }
  }

  @Override
  protected void annotateProxyClass(Class<?> type) {
    throw Failures.refused(value.getClass(), "it names a class generated at run time");
  }

  @Override
  protected @Nullable Object replaceObject(@Nullable Object inner) {
    boolean isValueItself = !started;
    started = true;
    // A stream for each frame of a stack trace would take many times the room.
    if (isValueItself
        || inner == null
        || inner instanceof StackTraceElement
        || inner instanceof StackTraceElement[]) {
      return inner;
    }
    parts.add(isSerialProxy(inner.getClass()) ? resolve(inner) : inner);
    return Integer.toString(parts.size() - 1);
  }

  private static boolean isSerialProxy(Class<?> type) {
    return Members.isJdk(type)
        && (SERIAL_PROXIES.contains(type.getName())
            || type.getName().endsWith("$SerializationProxy"));
  }

  private Object resolve(Object proxy) {
    MethodHandle readResolve = SerialReflection.readResolve(proxy.getClass());
    Object equal;
    try {
      equal = readResolve == null ? proxy : readResolve.invoke(proxy);
    } catch (Throwable e) {
      throw Failures.foreign("write", e);
    }
    if (equal != proxy) {
      kryo.standIns.add(value, equal);
    }
    return equal;
  }
}
