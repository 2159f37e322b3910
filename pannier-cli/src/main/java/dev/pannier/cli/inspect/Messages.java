package dev.pannier.cli.inspect;

import dev.pannier.IncompatibleClassException;
import dev.pannier.LimitExceededException;
import dev.pannier.SerializationException;
import dev.pannier.cli.text.Failures;
import dev.pannier.inspect.Envelope;
import dev.pannier.inspect.StoredMessage;
import dev.pannier.inspect.StoredValue;
import dev.pannier.spi.Limits;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Opens messages for the commands, and walks through them. */
public final class Messages {
  public static final String NATIVE = "pannier";

  /** The application may have raised the size limit, so only the heap bounds a message here. */
  public static final Limits LIMITS =
      new Limits(
          Integer.MAX_VALUE,
          Limits.DEFAULTS.maxDepth(),
          Limits.DEFAULTS.maxAllocation(),
          Limits.DEFAULTS.maxHashWork(),
          Limits.DEFAULTS.maxNewReaders());

  private Messages() {}

  public static Envelope envelope(byte[] message) {
    return Envelope.of(message, LIMITS);
  }

  public static StoredMessage open(byte[] message) {
    return StoredMessage.of(message, LIMITS);
  }

  /** Decodes all of a native message, and so fails on any damage that shows without classes. */
  public static void decodeAll(byte[] message) {
    walk(
        open(message).root(),
        value -> {
          if (value.kind() == StoredValue.Kind.SCALAR && !value.isReference()) {
            try {
              value.value();
            } catch (IncompatibleClassException unknownToThisJvm) {
              // Such as a newer time zone, which is no damage.
            }
          }
          return !value.isReference();
        });
  }

  /** Describes a failure to read without classes, in which no builder has a part. */
  public static String describe(SerializationException failure) {
    return failure instanceof LimitExceededException
        ? "The message is too large for this heap. " + Failures.MORE_HEAP
        : Failures.describe(failure).replaceFirst("\\. To read data that has no header.*", "");
  }

  /** Shows each value to {@code enter}, which says whether to go on into it. Uses no recursion. */
  public static void walk(StoredValue root, Predicate<StoredValue> enter) {
    Deque<Iterator<StoredValue>> pending = new ArrayDeque<>();
    pending.push(List.of(root).iterator());
    while (!pending.isEmpty()) {
      Iterator<StoredValue> siblings = pending.pop();
      StoredValue value = siblings.next();
      pushUnlessEmpty(siblings, pending);
      if (enter.test(value) && !isLeaf(value)) {
        pushUnlessEmpty(members(value), pending);
        pushUnlessEmpty(value.fields().values().iterator(), pending);
      }
    }
  }

  /** So a chain leaves nothing on the stack. */
  private static void pushUnlessEmpty(
      Iterator<StoredValue> values, Deque<Iterator<StoredValue>> stack) {
    if (values.hasNext()) {
      stack.push(values);
    }
  }

  static boolean isLeaf(StoredValue value) {
    return switch (value.kind()) {
      case NULL, SCALAR, ENUM -> true;
      case OBJECT, COLLECTION, MAP -> false;
    };
  }

  /** Returns what a value holds apart from its fields: its elements, or its keys and values. */
  static Iterator<StoredValue> members(StoredValue value) {
    return value.kind() == StoredValue.Kind.MAP
        ? value.entries().stream().flatMap(e -> Stream.of(e.getKey(), e.getValue())).iterator()
        : value.elements().iterator();
  }
}
