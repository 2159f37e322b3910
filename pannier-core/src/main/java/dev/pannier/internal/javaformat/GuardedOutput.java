package dev.pannier.internal.javaformat;

import dev.pannier.SerializationException;
import dev.pannier.internal.guard.Call;
import dev.pannier.internal.guard.LimitErrors;
import dev.pannier.internal.message.Failures;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An object stream that refuses what {@link GuardedInput} would refuse. */
final class GuardedOutput extends ObjectOutputStream {
  private final Call call;

  /** Each object adds one level at most, so the stack is looked at only once in many objects. */
  private int objectsUntilDepthCheck;

  private @Nullable Class<?> notSerializable;
  private @Nullable Object immutableCollection;

  /** Kept, since a hook may swallow it and go on with a stream that is no longer whole. */
  private @Nullable SerializationException refusal;

  GuardedOutput(OutputStream out, Call call) throws IOException {
    super(out);
    this.call = call;
    objectsUntilDepthCheck = call.limits().maxDepth();
    enableReplaceObject(true);
  }

  void writeRoot(@Nullable Object value) throws IOException {
    try {
      writeObject(value);
      flush();
    } catch (IOException | RuntimeException e) {
      if (refusal == null) {
        throw e;
      }
    }
    if (refusal != null) {
      throw refusal;
    }
  }

  @Override
  protected void annotateClass(Class<?> type) {
    try {
      call.checkAllowed(type);
    } catch (SerializationException e) {
      throw refuse(e);
    }
  }

  @Override
  protected void annotateProxyClass(Class<?> type) {
    annotateClass(type);
  }

  @Override
  protected @Nullable Object replaceObject(@Nullable Object value) {
    if (value != null && !(value instanceof String || value instanceof Enum)) {
      try {
        check(value);
      } catch (SerializationException e) {
        throw refuse(e);
      }
    }
    return value;
  }

  /** The first number that the proxy of an immutable collection writes is its length. */
  @Override
  public void writeInt(int number) throws IOException {
    Object proxy = immutableCollection;
    immutableCollection = null;
    if (proxy != null && number > ImmutableKeys.WORTH_FINDING) {
      try {
        KeyWork.chargeImmutable(ImmutableKeys.of(proxy), call.hashWork());
      } catch (SerializationException e) {
        throw refuse(e);
      }
    }
    super.writeInt(number);
  }

  private void check(Object value) {
    Class<?> type = value.getClass();
    if (value instanceof IOException failure && StackDepth.isWritingItsFailure()) {
      throw explain(failure);
    }
    if (!(value instanceof Serializable)) {
      // The stream is about to throw, and a hook may catch that and write something else.
      notSerializable = type;
      return;
    }
    if (!SerialClasses.isConstructible(type)) {
      throw new SerializationException(
          "Class "
              + type.getName()
              + " could not be read back in the \"java\" format, which needs an accessible"
              + " no-argument constructor in its first superclass that is not Serializable, or a"
              + " public one if it is Externalizable. Add one, or use the native format");
    }
    if (--objectsUntilDepthCheck < 0) {
      objectsUntilDepthCheck = call.limits().maxDepth() - StackDepth.ofWrite();
      if (objectsUntilDepthCheck < 0) {
        throw LimitErrors.depth(call.limits());
      }
    }
    if (type.getClassLoader() == null) {
      chargeHashing(value);
    }
  }

  private void chargeHashing(Object value) {
    if (value instanceof HashMap
        || value instanceof ConcurrentHashMap
        || value instanceof Properties) {
      call.chargeHashing(((Map<?, ?>) value).keySet());
    } else if (value instanceof HashSet) {
      call.chargeHashing((Set<?>) value);
    } else if (value instanceof Hashtable<?, ?> table) {
      // The table's own lock, which its writeObject takes too, keeps other threads out.
      synchronized (table) {
        call.hashWork().chargeFlatTable(table.keySet(), table.size() * 4 / 3 | 1, false);
      }
    } else if (value.getClass().getName().equals(SerialClasses.IMMUTABLE_COLLECTION)) {
      immutableCollection = value;
    }
  }

  private SerializationException explain(IOException failure) {
    if (failure instanceof NotSerializableException && notSerializable != null) {
      return new SerializationException(
          "Class "
              + notSerializable.getName()
              + " is not Serializable, which the \"java\" format demands. Implement Serializable,"
              + " make the field transient, or use the native format",
          failure);
    }
    return Failures.ofWrite(failure);
  }

  private SerializationException refuse(SerializationException e) {
    refusal = refusal != null ? refusal : e;
    return refusal;
  }
}
