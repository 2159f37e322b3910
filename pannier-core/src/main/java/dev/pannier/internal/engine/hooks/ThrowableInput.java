package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.engine.schema.Definition;
import dev.pannier.internal.engine.schema.FieldKind;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputFilter.FilterInfo;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes an exception that has its message and its trace, and nothing else yet. A constructor would
 * walk the stack, so the JDK's stream does it, from bytes that are made up here. Describing a class
 * to that stream costs more than reading an object, so one stream serves many messages.
 */
final class ThrowableInput extends ObjectInputStream implements ObjectInputFilter {
  /** The stream remembers all that it has read. Past this many handles, start afresh. */
  private static final int MAX_HANDLES = 1024;

  /** A superclass that does not exist. The stream reads its field before any hook of a subclass. */
  private static final class Stop {
    static final ObjectStreamClass DESCRIPTOR =
        Descriptors.of(
            "stop", 0, SC_SERIALIZABLE, List.of(new Definition.Field("at", FieldKind.VALUE, 0)));
  }

  private final Source source;
  private final Map<Class<?>, Integer> described = new HashMap<>();
  private final ArrayDeque<ObjectStreamClass> descriptors = new ArrayDeque<>();
  private final ArrayDeque<Object> values = new ArrayDeque<>();
  private @Nullable Class<?> type;
  private @Nullable Object stopped;
  private int nextHandle = baseWireHandle;

  private ThrowableInput(Source source) throws IOException {
    super(source);
    this.source = source;
    enableResolveObject(true);
    if (getObjectInputFilter() != null) {
      setObjectInputFilter(this);
    }
  }

  /**
   * Makes the exception, and runs no code of its class.
   *
   * @param descriptor describes the class as having no fields
   * @param plain false if the class has hooks, which the stream must be stopped short of
   */
  static Throwable make(
      IdleStreams idle,
      Class<?> type,
      ObjectStreamClass descriptor,
      boolean plain,
      int modes,
      @Nullable String message,
      StackTraceElement[] trace)
      throws IOException, ClassNotFoundException {
    ThrowableInput stream = plain ? idle.throwableInput : null;
    idle.throwableInput = null;
    if (stream == null) {
      stream = new ThrowableInput(new Source());
    }
    stream.source.clear();
    stream.source.add(TC_OBJECT);
    stream.describe(type, descriptor, plain);
    int self = stream.nextHandle++;
    if ((modes & ThrowableOutput.CAUSE_UNSET) != 0) {
      stream.refer(self);
    } else {
      stream.hand(null);
    }
    stream.hand(message);
    stream.hand(trace);
    stream.hand((modes & ThrowableOutput.SUPPRESSES) != 0 ? Collections.emptyList() : null);
    stream.source.add(TC_ENDBLOCKDATA);
    if (!plain) {
      return stream.readUntilStop(self);
    }
    Throwable made = (Throwable) stream.readObject();
    idle.throwableInput = stream.nextHandle - baseWireHandle < MAX_HANDLES ? stream : null;
    return made;
  }

  private void describe(Class<?> type, ObjectStreamClass descriptor, boolean plain) {
    Integer known = described.get(type);
    if (known != null) {
      refer(known);
      return;
    }
    described.put(type, nextHandle);
    this.type = type;
    if (type != Throwable.class) {
      define(descriptor);
    }
    if (!plain) {
      // The stream would tell each class that is left out above the stop that it has no data.
      Class<?> highest = type;
      while (highest.getSuperclass() != Throwable.class) {
        highest = highest.getSuperclass();
      }
      if (highest != type) {
        define(ObjectStreamClass.lookup(highest));
      }
      define(Stop.DESCRIPTOR);
    }
    define(ObjectStreamClass.lookup(Throwable.class));
    source.add(TC_NULL);
  }

  private void define(ObjectStreamClass descriptor) {
    descriptors.add(descriptor);
    source.add(TC_CLASSDESC);
    source.add(TC_ENDBLOCKDATA);
    nextHandle++;
  }

  private void refer(int handle) {
    source.add(TC_REFERENCE);
    addInt(handle);
  }

  private void addInt(int value) {
    for (int shift = Integer.SIZE - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
      source.add(value >> shift);
    }
  }

  /** An empty string stands for the value, and is swapped for it when it is read. */
  private void hand(@Nullable Object value) {
    if (value == null) {
      source.add(TC_NULL);
    } else {
      values.add(value);
      source.add(TC_STRING);
      source.add(0);
      source.add(0);
      nextHandle++;
    }
  }

  /** The field of the made-up superclass is an array that holds the exception. */
  private Throwable readUntilStop(int self) throws IOException, ClassNotFoundException {
    source.add(TC_ARRAY);
    define(ObjectStreamClass.lookup(Object[].class));
    source.add(TC_NULL);
    addInt(1);
    refer(self);
    try {
      readObject();
    } catch (IOException e) {
      if (stopped == null) {
        throw e;
      }
    }
    return (Throwable) Objects.requireNonNull(stopped);
  }

  @Override
  protected void readStreamHeader() {}

  @Override
  protected ObjectStreamClass readClassDescriptor() {
    return descriptors.remove();
  }

  @Override
  protected Class<?> resolveClass(ObjectStreamClass descriptor) throws ClassNotFoundException {
    if (descriptor.forClass() != null) {
      return descriptor.forClass();
    }
    if (type == null || !descriptor.getName().equals(type.getName())) {
      throw new ClassNotFoundException(descriptor.getName());
    }
    return type;
  }

  @Override
  protected Object resolveObject(Object object) throws IOException {
    if (object instanceof Object[] holder) {
      stopped = holder[0];
      throw new IOException("Stopped before the hooks of a subclass");
    }
    return object instanceof String ? values.remove() : object;
  }

  /** All that this stream sees has passed the allow list. */
  @Override
  public Status checkInput(FilterInfo info) {
    return Status.ALLOWED;
  }
}
