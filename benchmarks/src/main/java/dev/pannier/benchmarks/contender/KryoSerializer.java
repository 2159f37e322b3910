package dev.pannier.benchmarks.contender;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.CompatibleFieldSerializer;
import com.esotericsoftware.kryo.serializers.DefaultSerializers.UUIDSerializer;
import com.esotericsoftware.kryo.serializers.EnumNameSerializer;
import com.esotericsoftware.kryo.util.DefaultInstantiatorStrategy;
import java.util.UUID;
import org.objenesis.strategy.StdInstantiatorStrategy;

/** One Kryo with its buffers, which are reused as Kryo's documentation advises. */
final class KryoSerializer implements Serializer {
  private final Kryo kryo = new Kryo();
  private final Output output = new Output(4096, -1);
  private final Input input = new Input();

  private KryoSerializer(boolean references) {
    kryo.setReferences(references);
    kryo.setRegistrationRequired(false);
    kryo.setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
    kryo.addDefaultSerializer(UUID.class, UUIDSerializer.class);
  }

  static Serializer sameGuarantees(ClassLoader loader) {
    return new PerThread(
        ThreadLocal.withInitial(
            () -> {
              KryoSerializer serializer = new KryoSerializer(true);
              serializer.kryo.setClassLoader(loader);
              serializer.kryo.setDefaultSerializer(CompatibleFieldSerializer.class);
              serializer.kryo.addDefaultSerializer(Enum.class, EnumNameSerializer.class);
              return serializer;
            }));
  }

  static Serializer fastest(boolean cycles) {
    KryoSerializer serializer = new KryoSerializer(cycles);
    for (Class<?> type : Registrations.classes()) {
      // Registering an exception fails at once, on the JDK's closed fields.
      if (!Throwable.class.isAssignableFrom(type)) {
        serializer.kryo.register(type);
      }
    }
    return serializer;
  }

  @Override
  public byte[] write(Object value) {
    output.reset();
    kryo.writeClassAndObject(output, value);
    return output.toBytes();
  }

  @Override
  public Object read(byte[] message) {
    input.setBuffer(message);
    return kryo.readClassAndObject(input);
  }

  private record PerThread(ThreadLocal<Serializer> serializers) implements Serializer {
    @Override
    public byte[] write(Object value) {
      return serializers.get().write(value);
    }

    @Override
    public Object read(byte[] message) {
      return serializers.get().read(message);
    }
  }
}
