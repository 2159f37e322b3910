package dev.pannier.kryo.internal.headerless;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.ClosureSerializer;
import com.esotericsoftware.kryo.serializers.DefaultArraySerializers;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import com.esotericsoftware.kryo.util.DefaultClassResolver;
import com.esotericsoftware.kryo.util.Util;
import dev.pannier.IncompatibleClassException;
import dev.pannier.SerializationException;
import dev.pannier.UnreadableFormatException;
import dev.pannier.kryo.KryoFormat;
import dev.pannier.kryo.internal.guard.CheckedBooleans;
import dev.pannier.kryo.internal.guard.Failures;
import dev.pannier.kryo.internal.guard.GuardedInput;
import dev.pannier.kryo.internal.guard.GuardedKryo;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An application's own Kryo set-up. It adds checks, and changes no byte. */
@SuppressWarnings({"rawtypes", "unchecked"}) // Kryo's signatures are raw.
public final class HeaderlessKryo extends GuardedKryo {
  private final KryoFormat.Root root;
  private final Set<Class<?>> approved = Collections.newSetFromMap(new IdentityHashMap<>());
  private final TableWatch tables = new TableWatch();

  public HeaderlessKryo(Consumer<? super Kryo> setUp, KryoFormat.Root root) {
    super(new AllowedNames());
    this.root = root;
    apply(setUp);
  }

  @Override
  protected void writeRoot(Output output, @Nullable Object value) {
    if (root == KryoFormat.Root.CLASS_AND_OBJECT) {
      writeClassAndObject(output, value);
    } else if (root == KryoFormat.Root.OBJECT_OR_NULL) {
      writeObjectOrNull(output, value, value == null ? String.class : value.getClass());
    } else if (value != null) {
      writeObject(output, value);
    } else {
      throw new SerializationException(
          "Kryo's writeObject cannot write null. Use another KryoFormat.Root");
    }
  }

  @Override
  protected @Nullable Object readRoot(GuardedInput input) {
    Object value =
        root == KryoFormat.Root.CLASS_AND_OBJECT
            ? readClassAndObject(input)
            : readAsExpected(input);
    // Applications often store Output.getBuffer(), whose unused end is zeros.
    while (input.hasArrivedBytes()) {
      if (input.readByte() != 0) {
        throw Failures.damaged("it goes on after its value, or another Kryo set-up wrote it");
      }
    }
    return value;
  }

  private @Nullable Object readAsExpected(Input input) {
    Class<?> type = guard().context().expectedType();
    if (type == Object.class) {
      throw new UnreadableFormatException(
          "Kryo data written with writeObject does not name its class. Pass the class, as in"
              + " deserialize(bytes, Order.class)");
    }
    takeRoot();
    return root == KryoFormat.Root.OBJECT ? readObject(input, type) : readObjectOrNull(input, type);
  }

  @Override
  protected void approve(Class<?> type) {
    if (inCall() && approved.add(type)) {
      caches(type.getClassLoader());
      // A lambda is checked by its capturing class, which Kryo writes next.
      if (type != ClosureSerializer.Closure.class && !isClosure(type)) {
        guard().checkAllowed(type);
      }
    }
  }

  @Override
  public Registration getRegistration(Class type) {
    approve(type);
    return super.getRegistration(type);
  }

  @Override
  public @Nullable Registration readClass(Input input) {
    watch(input);
    Registration registration = super.readClass(input);
    if (registration != null) {
      approve(registration.getType());
      checkIfRoot(registration.getType());
      tables.classRead(getDepth(), registration.getType());
    }
    return registration;
  }

  private void checkIfRoot(Class<?> type) {
    if (takeRoot() && type != ClosureSerializer.Closure.class) {
      guard().context().checkRoot(Util.getWrapperClass(type));
    }
  }

  @Override
  public Serializer getDefaultSerializer(Class type) {
    Serializer serializer = super.getDefaultSerializer(type);
    if (serializer.getClass() == DefaultArraySerializers.BooleanArraySerializer.class) {
      return new CheckedBooleans();
    }
    return serializer.getClass() == DefaultArraySerializers.ObjectArraySerializer.class
        ? new CheckedArraySerializer(this, type)
        : serializer;
  }

  @Override
  protected int beforeValue(@Nullable Class<?> declared) {
    return tables.enter(getDepth(), declared);
  }

  @Override
  protected void afterWrite(int mark, @Nullable Object value) {
    if (value != null) {
      tables.written(guard(), value);
    }
  }

  @Override
  protected @Nullable Object afterRead(int mark, @Nullable Object value) {
    if (value != null) {
      guard().chargeAllocation(OBJECT_SIZE);
      checkFieldTypes(value);
    }
    tables.read(guard(), mark, value);
    return value;
  }

  /** Kryo sets fields through {@code Unsafe}, which lets an object of any class into any field. */
  private void checkFieldTypes(Object value) {
    Registration registration = getClassResolver().getRegistration(value.getClass());
    if (registration == null
        || !(registration.getSerializer() instanceof FieldSerializer<?> fields)) {
      return;
    }
    for (FieldSerializer.CachedField cached : fields.getFields()) {
      Field field = cached.getField();
      if (!field.getType().isPrimitive() && !holdsItsType(field, value)) {
        throw guard()
            .fail(
                new IncompatibleClassException(
                    "The stored value of "
                        + field.getDeclaringClass().getName()
                        + "."
                        + field.getName()
                        + " is not a "
                        + field.getType().getTypeName()
                        + ". Read it with the version of the class that wrote it"));
      }
    }
  }

  private static boolean holdsItsType(Field field, Object owner) {
    try {
      Object held = field.get(owner);
      return held == null || field.getType().isInstance(held);
    } catch (IllegalArgumentException e) {
      // Since Java 18, reflection casts what it reads.
      return false;
    } catch (IllegalAccessException e) {
      throw new KryoException(e);
    }
  }

  @Override
  public void reset() {
    super.reset();
    approved.clear();
    tables.clear();
  }

  /** Asks the allow list before a class is loaded, and remembers no name from call to call. */
  private static final class AllowedNames extends DefaultClassResolver {
    @Override
    protected Class getTypeByName(@Nullable String name) {
      HeaderlessKryo owner = (HeaderlessKryo) kryo;
      if (name == null) {
        throw Failures.damaged("a class has no name");
      }
      Class<?> type = owner.guard().loadClass(name);
      owner.checkIfRoot(type);
      return type;
    }
  }

  /** Kryo allocates an array of objects without a look at the bytes that are left. */
  private static final class CheckedArraySerializer
      extends DefaultArraySerializers.ObjectArraySerializer {
    CheckedArraySerializer(Kryo kryo, Class type) {
      super(kryo, type);
    }

    @Override
    public Object @Nullable [] read(Kryo kryo, Input input, Class type) {
      if (input.canReadVarInt()) {
        int start = input.position();
        int lengthPlusOne = input.readVarInt(true);
        input.setPosition(start);
        if (lengthPlusOne != 0) {
          ((GuardedKryo) kryo).claim(input, lengthPlusOne - 1, Integer.BYTES);
        }
      }
      return super.read(kryo, input, type);
    }
  }
}
