package dev.pannier.conformance.fuzz;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.SerializationException;
import dev.pannier.conformance.Copies;
import dev.pannier.conformance.samples.Samples;
import dev.pannier.inspect.StoredMessage;
import dev.pannier.inspect.StoredValue;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** Jazzer's target. Any bytes must give a value or a {@link SerializationException}, quickly. */
public final class ReaderFuzzer {
  static final ObjectSerializer SERIALIZER =
      Pannier.builder(Samples.SERIALIZER).allow(Corpus.class.getName()).build();

  static final List<Consumer<byte[]>> READERS =
      List.of(
          SERIALIZER::deserialize,
          message -> SERIALIZER.deserialize(Copies.trickle(message)),
          message -> SERIALIZER.deserialize(message, List.class),
          ReaderFuzzer::inspect);

  /** In processor time, so that a busy machine makes no finding. */
  private static final Duration SLOW = Duration.ofSeconds(2);

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final int MAX_DEPTH = 100;

  private ReaderFuzzer() {}

  public static void fuzzerTestOneInput(byte[] message) {
    for (Consumer<byte[]> reader : READERS) {
      long start = THREADS.getCurrentThreadCpuTime();
      boolean unused = accepts(reader, message);
      Duration taken = Duration.ofNanos(THREADS.getCurrentThreadCpuTime() - start);
      if (taken.compareTo(SLOW) > 0) {
        throw new AssertionError(message.length + " bytes took " + taken);
      }
    }
  }

  /** Returns whether the reader gave a value, and throws if it failed in a way that it may not. */
  static boolean accepts(Consumer<byte[]> reader, byte[] message) {
    try {
      reader.accept(message);
      return true;
    } catch (SerializationException refusal) {
      for (Throwable cause = refusal; cause != null; cause = cause.getCause()) {
        if (cause instanceof OutOfMemoryError) {
          throw new AssertionError("The heap ran out before a limit was reached", refusal);
        }
      }
      return false;
    }
  }

  private static void inspect(byte[] bytes) {
    StoredMessage message = StoredMessage.of(bytes);
    message.classNames();
    walk(message.root(), 0);
    for (String path : List.of("name", "shared[0]", "[*]", "friends[*].friends[*].name")) {
      message.valuesAt(path);
    }
  }

  private static void walk(StoredValue value, int depth) {
    value.className();
    if (value.isReference() || depth > MAX_DEPTH) {
      return;
    }
    switch (value.kind()) {
      case NULL, SCALAR, ENUM -> value.value();
      case OBJECT, COLLECTION, MAP -> {
        value.fields().values().forEach(field -> walk(field, depth + 1));
        value.elements().forEach(element -> walk(element, depth + 1));
        for (var entry : value.entries()) {
          walk(entry.getKey(), depth + 1);
          walk(entry.getValue(), depth + 1);
        }
      }
    }
  }
}
