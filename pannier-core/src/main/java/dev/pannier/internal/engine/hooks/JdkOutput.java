package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.UnwritableException;
import dev.pannier.internal.engine.model.ClassModel;
import dev.pannier.internal.engine.model.FieldModel;
import dev.pannier.internal.engine.model.JavaHooks;
import dev.pannier.internal.engine.model.LayerModel;
import dev.pannier.internal.engine.schema.Tags;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes one object with closed fields apart, by letting the JDK's own stream write it.
 *
 * <p>Only that object goes into the stream. Each object inside it is swapped for a marker, and
 * written by the engine afterwards, so it may be shared with the rest of the graph and need not be
 * {@code Serializable}. A marker is an empty string, except the first: that is an array which holds
 * the object itself, and so hands it to the reader before its contents.
 *
 * <p>A class descriptor is one byte: the number of a layer in the message's own definition, {@link
 * #MARKER_CLASS}, or {@link #NAMED_CLASS} before the name of a class that is there as a value.
 */
public final class JdkOutput extends ObjectOutputStream {
  static final int MARKER_CLASS = 0xFE;
  static final int NAMED_CLASS = 0xFF;

  /** A reset takes time in proportion to the largest object so far; past this, start afresh. */
  static final int LARGE = 256;

  /** The stream swaps these for their own types before it shows them to {@link #replaceObject}. */
  private static final Set<String> JDK_STAND_INS =
      Set.of(
          "java.util.CollSer",
          "java.util.EnumSet$SerializationProxy",
          "java.time.Ser",
          "java.time.chrono.Ser",
          "java.time.zone.Ser");

  private final Sink bytes;
  private List<LayerModel> layers = List.of();
  private @Nullable Object subject;
  private @Nullable Object introduced;
  private @Nullable IdentityHashMap<Object, Object> originals;
  private boolean subjectSeen;
  private boolean failed;
  private List<Object> inside = new ArrayList<>();
  private final List<Class<?>> namedClasses = new ArrayList<>();

  private JdkOutput(Sink bytes) throws IOException {
    super(bytes);
    this.bytes = bytes;
    enableReplaceObject(true);
  }

  /** Returns the thread's stream; a new one is costly. */
  public static JdkOutput of(GraphWriter out) {
    IdleStreams idle = IdleStreams.of(out.scratch());
    JdkOutput stream = idle.jdkOutput;
    if (stream == null || stream.failed || stream.inside.size() > LARGE) {
      try {
        stream = new JdkOutput(new Sink());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      idle.jdkOutput = stream;
    }
    return stream;
  }

  /** Returns the distinct objects in the closed fields of a JDK object, such as a wrapper. */
  public List<Object> objectsInside(Object object) {
    takeApart(object, null, List.of());
    return inside;
  }

  /** Returns the enum of an empty {@code EnumSet} or {@code EnumMap}, which no method reveals. */
  public Class<?> enumInside(Object collection) {
    takeApart(collection, null, List.of());
    for (Class<?> named : namedClasses) {
      if (named.isEnum()) {
        return named;
      }
    }
    throw new UnwritableException("This JDK does not reveal the type of an empty enum collection");
  }

  void writeFrame(GraphWriter out, ClassModel model, Object object) {
    // Introduced, each of these is shown where it stands, so they are the last ones inside.
    List<Object> repeated = repeatedValues(object, model);
    takeApart(object, model, repeated);
    List<Object> replaceables = Replaceables.inside(object, model, bytes.size());
    if (!replaceables.isEmpty()) {
      replaceables.addAll(repeated);
      takeApart(object, model, replaceables);
    }
    for (Class<?> named : namedClasses) {
      checkLoadable(named);
      out.call().checkAllowed(named);
    }
    List<Object> values = inside;
    if (!values.isEmpty()
        && values.get(0) instanceof EnumSet<?> copy
        && model
            .type()
            .getName()
            .matches("java\\.util\\.Collections\\$(Checked|Synchronized)(Set|Collection)")) {
      values.set(0, BackingIdentity.backingOf(out, object, copy));
    }
    if (JdkGuard.isHashed(model.type())) {
      new HandedKeys(out.call().hashWork()).chargeAll(values);
    }
    out.writeByte(Tags.BLOCK);
    out.writeCount(bytes.size());
    out.writeElements(bytes.bytes(), 0, bytes.size(), 1);
    for (int i = 0; i < values.size(); i++) {
      if (i == values.size() - repeated.size()) {
        out.writeByte(Tags.BLOCK);
        out.writeCount(0);
      }
      Object value = values.get(i);
      if (value instanceof String text) {
        out.writeSharedString(text);
      } else {
        try {
          out.writeValue(value);
        } catch (RuntimeException e) {
          throw out.trace(e, stepTo(value, model, object));
        }
      }
    }
    out.writeByte(Tags.END);
  }

  /** The JDK's stream does not say where a value came from, but the open fields can. */
  private static String stepTo(Object value, ClassModel model, Object holder) {
    for (LayerModel layer : model.layers()) {
      for (FieldModel field : layer.fields()) {
        if (field.isBound() && !field.isFlat() && field.valueIn(holder) == value) {
          return "." + field.name();
        }
      }
    }
    return "";
  }

  /**
   * Returns the objects in the layers that are stored again after the frame, if any of them could
   * be of a class that is later removed with its field. A reader may then pass over them.
   */
  private static List<Object> repeatedValues(Object object, ClassModel model) {
    if (!model.hasOpenValues()) {
      return List.of();
    }
    List<Object> values = new ArrayList<>();
    boolean allFlat = true;
    for (LayerModel layer : model.layers()) {
      for (FieldModel field : layer.fields()) {
        Object value =
            field.isBound() && !field.type().isPrimitive() ? field.valueIn(object) : null;
        // The stream writes these three kinds itself.
        if (value != null
            && value != object
            && !(value instanceof Class || value instanceof ObjectStreamClass)) {
          values.add(value);
          allFlat &= field.isFlat();
        }
      }
    }
    return allFlat || !model.repeatsOwnLayers() ? List.of() : values;
  }

  /**
   * Returns the names in the descriptors of such a stream. It cannot be parsed without its classes,
   * so this looks for their two first bytes, and for a name after those.
   */
  public static List<String> classesNamedIn(byte[] stream) {
    List<String> names = new ArrayList<>();
    for (int at = 0; at + 4 < stream.length; at++) {
      if (stream[at] == TC_CLASSDESC && stream[at + 1] == (byte) NAMED_CLASS) {
        int start = at + 4;
        int length = (stream[at + 2] & 0xFF) << 8 | (stream[at + 3] & 0xFF);
        // No name has a byte that is not UTF-8, which ends a false match at the next one.
        int end = start;
        while (end < stream.length && end - start < length && stream[end] != (byte) NAMED_CLASS) {
          end++;
        }
        String name = new String(stream, start, end - start, StandardCharsets.UTF_8);
        if (end - start == length && name.matches("[\\p{javaJavaIdentifierPart}.\\[;&&\\P{Cc}]+")) {
          names.add(name);
        }
      }
    }
    return names;
  }

  /** Refuses a class, as a value, that no loader could find by its name. */
  public static void checkLoadable(Class<?> type) {
    if (type.isHidden() || Proxy.isProxyClass(type)) {
      throw new UnwritableException(
          "The class of a lambda or proxy cannot be stored as a value: no loader knows its name");
    }
  }

  private void takeApart(Object object, @Nullable ClassModel model, List<Object> replaceables) {
    layers = model == null ? List.of() : model.layers();
    subject = model == null ? null : object;
    subjectSeen = false;
    inside = new ArrayList<>();
    namedClasses.clear();
    try {
      flush();
      bytes.reset();
      reset();
      introduce(replaceables);
      writeObject(object);
      flush();
    } catch (Throwable e) {
      failed = true;
      throw FailurePath.thrownBy("writeObject", object.getClass(), e);
    }
  }

  /**
   * Has the stream swap each of these for a token beforehand. It remembers that, and so later shows
   * the token, which leads back to the original. Each leaves an empty string before the object.
   */
  private void introduce(List<Object> replaceables) throws IOException {
    originals = replaceables.isEmpty() ? null : new IdentityHashMap<>();
    try {
      for (Object replaceable : replaceables) {
        introduced = replaceable;
        writeUnshared(replaceable);
      }
    } finally {
      introduced = null;
    }
  }

  @Override
  protected void writeStreamHeader() {}

  @Override
  protected void writeClassDescriptor(ObjectStreamClass descriptor) throws IOException {
    Class<?> type = descriptor.forClass();
    for (int i = 0; i < layers.size(); i++) {
      if (layers.get(i).type() == type) {
        write(i);
        return;
      }
    }
    if (type == Object[].class) {
      write(MARKER_CLASS);
    } else {
      namedClasses.add(type);
      write(NAMED_CLASS);
      if (subject != null) {
        writeUTF(type.getName());
      }
    }
  }

  @Override
  protected void annotateProxyClass(Class<?> type) {
    namedClasses.add(type);
  }

  @Override
  protected @Nullable Object replaceObject(@Nullable Object object) throws IOException {
    if (introduced != null && originals != null) {
      if (originals.containsKey(object)) {
        return object;
      }
      Object token = new String(new char[0]);
      originals.put(token, introduced);
      return token;
    }
    if (!subjectSeen) {
      subjectSeen = true;
      // The engine has dealt with writeReplace already; the stream must not apply it again.
      return subject != null ? subject : object;
    }
    if (object == null) {
      return null;
    }
    Object original = originals == null ? object : originals.getOrDefault(object, object);
    inside.add(
        JDK_STAND_INS.contains(original.getClass().getName()) ? resolve(original) : original);
    if (subject == null) {
      return null;
    }
    return inside.size() == 1 ? new Object[] {subject} : new String(new char[0]);
  }

  private static Object resolve(Object standIn) throws IOException {
    try {
      return (Object)
          Objects.requireNonNull(JavaHooks.readResolve(standIn.getClass())).invokeExact(standIn);
    } catch (Throwable e) {
      throw new IOException(e);
    }
  }
}
