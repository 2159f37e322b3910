package dev.pannier.jms;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.UnavailableClassException;
import jakarta.jms.JMSException;
import jakarta.jms.ObjectMessage;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Reads an {@link ObjectMessage} by the serializer's rules, as far as JMS lets anyone. */
final class ObjectMessages {
  private final ObjectSerializer serializer;

  ObjectMessages(ObjectSerializer serializer) {
    this.serializer = writingNative(serializer);
  }

  /** Another format may not ask the allow list, or not carry all that Java's did. */
  private static ObjectSerializer writingNative(ObjectSerializer serializer) {
    try {
      return Pannier.builder(serializer).format("pannier").build();
    } catch (IllegalArgumentException anotherImplementation) {
      return serializer;
    }
  }

  <T> T read(ObjectMessage message, Class<T> type) throws JMSException {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    Guard guard =
        new Guard(before != null ? before : ObjectMessages.class.getClassLoader(), serializer);
    Serializable value;
    thread.setContextClassLoader(guard);
    try {
      value = message.getObject();
    } catch (JMSException | RuntimeException e) {
      // Providers wrap what a loader throws.
      guard.rethrowRefusal();
      throw e;
    } finally {
      thread.setContextClassLoader(before);
    }
    // The trip through the serializer checks the type and the allow list whatever loader the
    // provider used, and post-initializes the result.
    return serializer.deserialize(serializer.serialize(value), type);
  }

  /** Withholds from the provider each class that the serializer does not allow. */
  private static final class Guard extends ClassLoader {
    private final ObjectSerializer serializer;
    private @Nullable UnavailableClassException refusal;

    Guard(ClassLoader parent, ObjectSerializer serializer) {
      super(parent);
      this.serializer = serializer;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      Class<?> type = super.loadClass(name, resolve);
      // A stream cannot create any other class, and hooks load services through this loader too.
      if (Serializable.class.isAssignableFrom(type) && !type.isInterface()) {
        try {
          // The allow list covers Class values.
          serializer.serialize(type);
        } catch (UnavailableClassException e) {
          // Not a ClassNotFoundException, after which a provider would try its own loader.
          refusal = e;
          throw e;
        }
      }
      return type;
    }

    void rethrowRefusal() {
      if (refusal != null) {
        throw refusal;
      }
    }
  }
}
