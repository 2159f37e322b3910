package dev.pannier.maven.template;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.SerializerFactory;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.DefaultInstantiatorStrategy;
import org.jspecify.annotations.Nullable;

/**
 * The serializer of one rewritten class, and the factory that its {@code @DefaultSerializer} names.
 * The plugin adds a constant for each {@link ObjectField} and each method handle that it needs.
 *
 * <pre>
 * object = fingerprint (4 bytes), then each field
 * </pre>
 */
@SuppressWarnings("rawtypes") // Kryo's interfaces are raw.
public final class SubjectSerializer extends Serializer<Subject>
    implements SerializerFactory<Serializer> {
  static final Fields FIELDS = new Fields(Subject.class, Constants.fields(), Constants.isRecord());

  // Constants of their own, so that the JIT removes the tests.
  private static final boolean USABLE = FIELDS.areUsable();
  private static final boolean GENERIC = FIELDS.haveTypeVariables();

  /** Remembers a slow test. A race only repeats it. */
  private static @Nullable Class<?> plainInstantiator;

  private @Nullable Serializer<Subject> copier;

  /** Called by Kryo. */
  public SubjectSerializer() {
    setImmutable(Constants.isRecord());
  }

  @Override
  public boolean isSupported(Class type) {
    return type == Subject.class;
  }

  @Override
  public @Nullable Serializer newSerializer(Kryo kryo, Class type) {
    if (Choice.isBeingMade(kryo, type)) {
      return null;
    }
    requireExactly(type);
    Serializer usual = Choice.withoutRewriting(kryo, type);
    return Choice.isStock(usual, FIELDS.count()) ? new SubjectSerializer() : usual;
  }

  @Override
  public void write(Kryo kryo, Output output, Subject object) {
    writeObject(object, kryo, output);
  }

  @Override
  public Subject read(Kryo kryo, Input input, Class<? extends Subject> type) {
    requireExactly(type);
    readFingerprint(input);
    Subject blank = newBlank(kryo, constructsPlainly(kryo));
    if (blank != null) {
      kryo.reference(blank);
    }
    return readFields(blank, kryo, input);
  }

  @Override
  @SuppressWarnings("unchecked") // It is the serializer for Subject.
  public Subject copy(Kryo kryo, Subject original) {
    requireExactly(original.getClass());
    if (copier == null) {
      copier = Choice.withoutRewriting(kryo, Subject.class);
    }
    return copier.copy(kryo, original);
  }

  /** The body of {@code KryoSerializable.write}. */
  static void writeObject(Subject object, Kryo kryo, Output output) {
    requireExactly(object.getClass());
    output.writeInt(Constants.fingerprint());
    int variables = GENERIC ? FIELDS.pushTypeVariables(kryo) : 0;
    Subject.writeFields(object, kryo, output);
    if (GENERIC) {
      Fields.popTypeVariables(kryo, variables);
    }
  }

  /** The body of {@code KryoSerializable.read}. */
  static void readObject(Subject object, Kryo kryo, Input input) {
    requireExactly(object.getClass());
    readFingerprint(input);
    readFields(object, kryo, input);
  }

  static void requireExactly(Class<?> type) {
    if (type != Subject.class || !USABLE) {
      throw FIELDS.refusal(type);
    }
  }

  static void readFingerprint(Input input) {
    if (input.readInt() != Constants.fingerprint()) {
      throw FIELDS.otherVersion();
    }
  }

  /** Whether this Kryo would do no more than call the no-argument constructor. */
  static boolean constructsPlainly(Kryo kryo) {
    Object instantiator = kryo.getRegistration(Subject.class).getInstantiator();
    if (instantiator == null || kryo.getClass() != Kryo.class) {
      return false;
    }
    Class<?> kind = instantiator.getClass();
    if (kind != plainInstantiator) {
      if (kryo.getInstantiatorStrategy().getClass() != DefaultInstantiatorStrategy.class
          || !kind.getName().startsWith(DefaultInstantiatorStrategy.class.getName())) {
        return false;
      }
      plainInstantiator = kind;
    }
    return true;
  }

  /** Returns an object to read fields into, or null for a record. */
  static @Nullable Subject newBlank(Kryo kryo, boolean plainly) {
    if (Constants.isRecord()) {
      return null;
    }
    try {
      Subject blank = plainly ? Subject.construct() : null;
      return blank != null ? blank : kryo.newInstance(Subject.class);
    } catch (Exception e) {
      throw Fields.asKryoException(e);
    }
  }

  static Subject readFields(@Nullable Subject blank, Kryo kryo, Input input) {
    try {
      int variables = GENERIC ? FIELDS.pushTypeVariables(kryo) : 0;
      Subject object = Subject.readFields(blank, kryo, input);
      if (GENERIC) {
        Fields.popTypeVariables(kryo, variables);
      }
      return object;
    } catch (KryoException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new KryoException("Cannot read " + Subject.class.getName(), e);
    }
  }
}
