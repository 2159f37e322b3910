package dev.pannier.maven;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.DefaultInstantiatorStrategy;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import org.objenesis.strategy.StdInstantiatorStrategy;

/** The loaded classes of a {@link Project}. */
record Build(ClassLoader loader) {
  Class<?> type(String name) throws ClassNotFoundException {
    return loader.loadClass(name);
  }

  Object create(String name) throws ReflectiveOperationException {
    Constructor<?> constructor = type(name).getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }

  /** Calls the static method with this name. */
  Object call(String type, String name, Object... arguments) throws ReflectiveOperationException {
    for (Method method : type(type).getDeclaredMethods()) {
      if (method.getName().equals(name)) {
        method.setAccessible(true);
        return method.invoke(null, arguments);
      }
    }
    throw new NoSuchMethodException(name);
  }

  Kryo kryo(boolean references) {
    Kryo kryo = new Kryo();
    kryo.setClassLoader(loader);
    kryo.setRegistrationRequired(false);
    kryo.setReferences(references);
    kryo.setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
    return kryo;
  }

  static byte[] write(Kryo kryo, Object value) {
    Output output = new Output(256, -1);
    kryo.writeClassAndObject(output, value);
    return output.toBytes();
  }

  static Object read(Kryo kryo, byte[] bytes) {
    return kryo.readClassAndObject(new Input(bytes));
  }

  /** Twice, because the first object of a class is created differently from the rest. */
  static Object roundTrip(Kryo kryo, Object value) {
    return read(kryo, write(kryo, read(kryo, write(kryo, value))));
  }
}
