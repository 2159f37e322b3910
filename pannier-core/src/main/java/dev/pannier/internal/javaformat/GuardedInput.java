package dev.pannier.internal.javaformat;

import static java.io.ObjectStreamConstants.TC_CLASS;

import dev.pannier.LimitExceededException;
import dev.pannier.SerializationException;
import dev.pannier.UnavailableClassException;
import dev.pannier.internal.guard.Call;
import dev.pannier.internal.guard.Damage;
import dev.pannier.internal.message.Failures;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputFilter.FilterInfo;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamField;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** An object stream that loads only allowed classes, and tells a {@link StreamMirror} each step. */
final class GuardedInput extends ObjectInputStream implements ObjectInputFilter {
  private final Call call;
  private final Source source;
  private final StreamMirror mirror;

  /** The one from {@code jdk.serialFilter}, which setting another would replace. */
  private final @Nullable ObjectInputFilter jvmFilter;

  private int proxyClasses;

  private GuardedInput(Source source, Call call) throws IOException {
    super(source);
    this.call = call;
    this.source = source;
    mirror = source.mirror;
    jvmFilter = getObjectInputFilter();
    setObjectInputFilter(this);
    enableResolveObject(true);
  }

  static @Nullable Object readRoot(Lookahead input, Call call) {
    Source source = new Source(input, new StreamMirror(input, call));
    Object value;
    try {
      value = new GuardedInput(source, call).readObject();
    } catch (IOException | ClassNotFoundException | RuntimeException | InternalError e) {
      throw source.refusal != null ? source.refusal : ReadFailures.explain(e);
    }
    if (source.refusal != null) {
      throw source.refusal;
    }
    if (input.buffered() > 0) {
      throw Damage.trailingBytes();
    }
    return value;
  }

  @Override
  protected Class<?> resolveClass(ObjectStreamClass stored) throws ClassNotFoundException {
    try {
      Class<?> type;
      try {
        type = load(stored.getName());
      } catch (ClassNotFoundException e) {
        described(null, stored.getFields());
        throw e;
      }
      described(type, stored.getFields());
      return type;
    } catch (SerializationException e) {
      throw source.refuse(e);
    }
  }

  @Override
  @SuppressWarnings("deprecation") // A stream needs the class, not an instance.
  protected Class<?> resolveProxyClass(String[] names) throws ClassNotFoundException {
    try {
      if (++proxyClasses > call.limits().maxNewReaders()) {
        throw new LimitExceededException(
            "The message needs more than "
                + call.limits().maxNewReaders()
                + " proxy classes. If that is expected, raise maxNewReaders(...)");
      }
      ClassLoader loader = call.classLoader();
      Class<?>[] interfaces = new Class<?>[names.length];
      try {
        for (int i = 0; i < names.length; i++) {
          interfaces[i] = load(names[i]);
          if (!Modifier.isPublic(interfaces[i].getModifiers())) {
            loader = interfaces[i].getClassLoader();
          }
        }
      } catch (ClassNotFoundException e) {
        described(null, ObjectStreamClass.NO_FIELDS);
        throw e;
      }
      call.checkAllowed(Proxy.class);
      Class<?> type = Proxy.getProxyClass(loader, interfaces);
      described(type, ObjectStreamClass.NO_FIELDS);
      return type;
    } catch (SerializationException e) {
      throw source.refuse(e);
    }
  }

  @Override
  protected @Nullable Object resolveObject(@Nullable Object value) {
    try {
      mirror.resolved(value);
      return value;
    } catch (SerializationException e) {
      throw source.refuse(e);
    }
  }

  @Override
  public Status checkInput(FilterInfo info) {
    try {
      Status status = jvmFilter == null ? Status.UNDECIDED : jvmFilter.checkInput(info);
      if (status == null || status == Status.REJECTED) {
        throw ReadFailures.filtered(info);
      }
      mirror.filtered(info.serialClass(), info.arrayLength(), (int) info.depth());
      return status;
    } catch (RuntimeException e) {
      // The stream would hide it behind "filter status: REJECTED".
      throw source.refuse(Failures.ofRead(e));
    }
  }

  /** A missing class is left to the stream, which forgives it in a field that was removed. */
  private Class<?> load(String name) throws ClassNotFoundException {
    try {
      return call.loadClass(name);
    } catch (UnavailableClassException e) {
      if (e.isMissing()) {
        throw new ClassNotFoundException(name, e);
      }
      throw e;
    }
  }

  private void described(@Nullable Class<?> type, ObjectStreamField[] fields) {
    // Right after this the stream looks the class up, which runs its static initializer.
    if (type != null && call.expectedType() != Object.class && mirror.atRootClass()) {
      Class<?> root = mirror.openCode() == TC_CLASS ? Class.class : type;
      if (!SerialClasses.mayStandFor(root, call.expectedType())) {
        call.checkRoot(root);
      }
    }
    mirror.described(type, fields);
    if (call.listener() != null) {
      reportSkipped(type, fields);
    }
  }

  private void reportSkipped(@Nullable Class<?> declaring, ObjectStreamField[] fields) {
    Class<?> type = mirror.describedClass();
    if (type == null || type.getClassLoader() == null) {
      return;
    }
    boolean inherited = declaring != null && declaring.isAssignableFrom(type);
    if (inherited && declaring != null && declaring.getClassLoader() == null) {
      // The JDK's classes look after their own versions.
      return;
    }
    ObjectStreamClass local = inherited ? ObjectStreamClass.lookup(declaring) : null;
    for (ObjectStreamField field : fields) {
      if (local == null || local.getField(field.getName()) == null) {
        try {
          call.fieldSkipped(type, field.getName());
        } catch (RuntimeException e) {
          throw Failures.ofRead(e);
        }
      }
    }
  }

  /** Feeds the stream. After a refusal it gives nothing more, even if a hook swallowed that. */
  private static final class Source extends InputStream {
    private final Lookahead input;
    private final StreamMirror mirror;
    private @Nullable SerializationException refusal;

    Source(Lookahead input, StreamMirror mirror) {
      this.input = input;
      this.mirror = mirror;
    }

    SerializationException refuse(SerializationException e) {
      refusal = refusal != null ? refusal : e;
      return refusal;
    }

    @Override
    public int read() {
      if (refusal != null) {
        throw refusal;
      }
      try {
        int value = input.next();
        mirror.singleByte(value);
        return value;
      } catch (SerializationException e) {
        throw refuse(e);
      }
    }

    @Override
    public int read(byte[] target, int offset, int length) {
      try {
        return input.next(target, offset, length);
      } catch (SerializationException e) {
        throw refuse(e);
      }
    }

    /**
     * A hook's {@code available()} stops at what this returns. While a hook runs, more is sure to
     * come, and its answer should not depend on how the bytes arrive.
     */
    @Override
    public int available() {
      return 1 << 20;
    }
  }
}
