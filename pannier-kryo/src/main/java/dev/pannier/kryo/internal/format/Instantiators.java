package dev.pannier.kryo.internal.format;

import dev.pannier.SerializationException;
import dev.pannier.kryo.internal.guard.Failures;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objenesis.instantiator.ObjectInstantiator;
import org.objenesis.strategy.InstantiatorStrategy;

/** Creates objects by the rules of the native format, so that a switch changes no behaviour. */
final class Instantiators {
  /*
   * Java 17 generates a class for each serialization constructor, so they are shared by all Kryo
   * instances. They refer to no class of Pannier's, so they pin no loader.
   */
  private static final ClassValue<Constructor<?>> FOR_STORED_FIELDS =
      new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
          return choose(type);
        }
      };

  private static final ClassValue<Optional<Constructor<?>>> NO_ARGUMENTS =
      new ClassValue<>() {
        @Override
        protected Optional<Constructor<?>> computeValue(Class<?> type) {
          return Arrays.stream(type.getDeclaredConstructors())
              .filter(c -> c.getParameterCount() == 0 && !c.isSynthetic() && c.trySetAccessible())
              .findFirst();
        }
      };

  private static final Object[] NONE = {};

  private Instantiators() {}

  /** Returns the constructor to use when the message has a value for every field. */
  static Constructor<?> forStoredFields(Class<?> type) {
    return FOR_STORED_FIELDS.get(type);
  }

  static @Nullable Constructor<?> noArguments(Class<?> type) {
    return NO_ARGUMENTS.get(type).orElse(null);
  }

  /** What Kryo's users expect of {@code newInstance}, with no need for a constructor. */
  static InstantiatorStrategy preferringConstructor() {
    return new InstantiatorStrategy() {
      @Override
      public <T> ObjectInstantiator<T> newInstantiatorOf(Class<T> type) {
        Constructor<?> constructor = NO_ARGUMENTS.get(type).orElseGet(() -> forStoredFields(type));
        return () -> type.cast(call(type, constructor));
      }
    };
  }

  static Object call(Class<?> type, Constructor<?> constructor) {
    return call(type, constructor, NONE);
  }

  static Object call(Class<?> type, Constructor<?> constructor, @Nullable Object[] arguments) {
    try {
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      Failures.rethrowKnown(e);
      throw new SerializationException(
          "The constructor of " + type.getName() + " failed. See the cause",
          e.getCause() == null ? e : e.getCause());
    }
  }

  private static Constructor<?> choose(Class<?> type) {

    try {
      if (type.isRecord()) {
        Constructor<?> canonical =
            type.getDeclaredConstructor(
                Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new));
        canonical.setAccessible(true);
        return canonical;
      }
      Constructor<?> chosen = null;
      if (Serializable.class.isAssignableFrom(type)) {
        chosen = SerialReflection.serialConstructor(type);
      } else if (hasTransientFields(type)) {
        chosen = noArguments(type);
      }
      return chosen != null ? chosen : SerialReflection.blankConstructor(type);
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  private static boolean hasTransientFields(Class<?> type) {
    return Members.hierarchy(type).stream()
        .filter(c -> !Members.isJdk(c))
        .anyMatch(c -> Members.declaresField(c, Instantiators::isTransientInstanceField));
  }

  private static boolean isTransientInstanceField(Field field) {
    return (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == Modifier.TRANSIENT;
  }
}
