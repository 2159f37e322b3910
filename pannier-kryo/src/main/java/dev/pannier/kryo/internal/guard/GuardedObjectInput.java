package dev.pannier.kryo.internal.guard;

import com.esotericsoftware.kryo.io.Input;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A Java stream inside a Kryo message, under the same allow list and limits. */
public class GuardedObjectInput extends ObjectInputStream {
  protected final Guard guard;

  private boolean substitutedArray;

  /** Reads from {@code in}, which must hold as many bytes as an array in it has elements. */
  public GuardedObjectInput(Input in, Guard guard) throws IOException {
    super(in);
    this.guard = guard;
    enableResolveObject(true);
    ObjectInputFilter limits =
        info -> {
          if (info.depth() > guard.context().limits().maxDepth() + 1L) {
            throw guard.tooDeep();
          }
          if (substitutedArray) {
            substitutedArray = false;
          } else if (info.arrayLength() > 0) {
            // Hash tables report their capacity here, which is up to eight times their size.
            in.validateArrayLength((int) Math.max(0, info.arrayLength() / 8 - 2));
            guard.chargeAllocation(
                info.arrayLength() * (info.serialClass() == byte[].class ? 1 : 8));
          }
          return ObjectInputFilter.Status.UNDECIDED;
        };
    setObjectInputFilter(ObjectInputFilter.merge(limits, getObjectInputFilter()));
  }

  @Override
  protected Class<?> resolveClass(ObjectStreamClass stored) {
    return guard.loadClass(stored.getName());
  }

  @Override
  @SuppressWarnings("deprecation") // No other method gives a proxy class without an instance.
  protected Class<?> resolveProxyClass(String[] names) {
    Class<?>[] interfaces = Arrays.stream(names).map(guard::loadClass).toArray(Class<?>[]::new);
    Class<?> type = Proxy.getProxyClass(guard.context().classLoader(), interfaces);
    guard.checkAllowed(type);
    return type;
  }

  /** Returns an object from outside the stream for {@link #resolveObject} to hand in. */
  protected final @Nullable Object substitute(@Nullable Object value) {
    // The filter is told of it next, as if it were about to be allocated.
    substitutedArray = value != null && value.getClass().isArray();
    return value;
  }

  /** Charges each table once it is full, which stops sets of sets before their cost doubles. */
  @Override
  protected @Nullable Object resolveObject(@Nullable Object value) {
    guard.chargeAllocation(GuardedKryo.OBJECT_SIZE);
    if (value instanceof Set<?> set) {
      guard.chargeHashing(set);
    } else if (value instanceof Map<?, ?> map) {
      guard.chargeHashing(map.keySet());
    }
    return value;
  }
}
