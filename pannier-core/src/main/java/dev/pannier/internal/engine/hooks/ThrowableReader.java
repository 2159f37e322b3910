package dev.pannier.internal.engine.hooks;

import static java.io.ObjectStreamConstants.SC_SERIALIZABLE;
import static java.lang.invoke.MethodType.methodType;

import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.model.Access;
import dev.pannier.internal.engine.model.ClassModel;
import dev.pannier.internal.engine.schema.Tags;
import java.io.ObjectStreamClass;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the frame that {@link ThrowableOutput} wrote. */
final class ThrowableReader implements ValueFrameReader {
  private static final MethodType INIT_CAUSE = methodType(Throwable.class, Throwable.class);

  private final Class<?> type;
  private final ObjectStreamClass descriptor;
  private final boolean plain;

  /** The JDK's {@code initCause}, if the class overrides it. */
  private final @Nullable MethodHandle inheritedInitCause;

  ThrowableReader(ClassModel model) {
    this.type = model.type();
    this.plain = ThrowableOutput.isPlain(model);
    long uid = ObjectStreamClass.lookup(type).getSerialVersionUID();
    this.descriptor = Descriptors.of(type.getName(), uid, SC_SERIALIZABLE, List.of());
    this.inheritedInitCause = Access.overriddenJdkMethod(type, "initCause", INIT_CAUSE);
  }

  @Override
  public Throwable readFrame(GraphReader in, int id) throws Throwable {
    byte modes = expect(in.readValue(), Byte.class);
    Object message = in.readValue();
    StackTraceElement[] trace = expect(read(in, ".stackTrace"), StackTraceElement[].class);
    // An exception copies its frames, however many share them.
    in.charge(4L * trace.length);
    boolean causeUnset = (modes & ThrowableOutput.CAUSE_UNSET) != 0;
    boolean hasCause = in.peekByte() != Tags.NULL;
    Throwable made =
        ThrowableInput.make(
            IdleStreams.of(in.scratch()),
            type,
            descriptor,
            plain,
            hasCause ? modes | ThrowableOutput.CAUSE_UNSET : modes,
            message == null ? null : expect(message, String.class),
            trace);
    in.built(id, made);
    Object cause = read(in, ".cause");
    if (hasCause && causeUnset) {
      throw JdkInput.damaged();
    }
    // To be its own cause, as a readResolve may arrange, is to have none yet.
    if (hasCause && cause != made) {
      if (inheritedInitCause == null) {
        made.initCause(asThrowable(cause));
      } else {
        inheritedInitCause.invoke(made, asThrowable(cause));
      }
    }
    while (in.peekByte() != Tags.END) {
      in.charge(8);
      made.addSuppressed(asThrowable(read(in, ".suppressed")));
    }
    in.step();
    return made;
  }

  private static @Nullable Object read(GraphReader in, String step) {
    try {
      return in.readBuilt();
    } catch (RuntimeException e) {
      throw in.trace(e, step);
    }
  }

  /** The caller reports a failed cast as a class that has changed. */
  private static @Nullable Throwable asThrowable(@Nullable Object value) {
    return (Throwable) value;
  }

  private static <T> T expect(@Nullable Object value, Class<T> type) {
    if (value == null || !type.isInstance(value)) {
      throw JdkInput.damaged();
    }
    return type.cast(value);
  }
}
