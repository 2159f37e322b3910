package dev.pannier.storage.internal;

import dev.pannier.SerializationException;
import dev.pannier.storage.Location;
import dev.pannier.storage.RewriteOptions;
import dev.pannier.storage.RewriteReport;
import dev.pannier.storage.UnreadableValueException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** One run of rewriting: it converts and checks values, commits them in batches, and counts. */
final class Rewrite {
  private static final int BATCH_VALUES = 256;
  private static final int BATCH_BYTES = 4 << 20;
  private static final int KEPT_FAILURES = 100;

  private final RewriteOptions options;
  private final Map<Location, String> failures = new LinkedHashMap<>();
  private long rewritten;
  private long unchanged;
  private long superseded;
  private long failed;

  Rewrite(RewriteOptions options) {
    this.options = Checks.notNull(options, "options");
  }

  RewriteReport report() {
    return new RewriteReport(rewritten, unchanged, superseded, failed, failures);
  }

  /** Starts on one store or queue, whose {@code replace} returns how many values it replaced. */
  <K, V> Batch<K, V> batch(ToIntFunction<Map<K, V>> replace) {
    return new Batch<>(replace);
  }

  final class Batch<K, V> {
    private final ToIntFunction<Map<K, V>> replace;
    private Map<K, V> pending = new HashMap<>();
    private int examined;
    private long size;

    private Batch(ToIntFunction<Map<K, V>> replace) {
      this.replace = replace;
    }

    <T> void convert(
        Values<T> values,
        Location location,
        byte[] old,
        boolean damaged,
        Function<byte[], Map.Entry<K, V>> replacement) {
      TypedStorage.checkInterrupt();
      try {
        T value = values.readWhole(location, old, damaged);
        byte[] bytes = values.write(value);
        if (Arrays.equals(bytes, old)) {
          unchanged++;
        } else {
          // Read afresh, since writing runs hooks, which may have changed the value.
          Likeness.check(
              values.readQuietly(old), values.readQuietly(old), values.readQuietly(bytes));
          Map.Entry<K, V> entry = replacement.apply(bytes);
          pending.put(entry.getKey(), entry.getValue());
          size += bytes.length;
        }
      } catch (RuntimeException e) {
        if (++failed <= KEPT_FAILURES) {
          failures.put(location, reason(e));
        }
      }
      if (++examined == BATCH_VALUES || size >= BATCH_BYTES) {
        commit();
      }
    }

    void commit() {
      int replaced =
          options.dryRun() || pending.isEmpty() ? pending.size() : replace.applyAsInt(pending);
      rewritten += replaced;
      superseded += pending.size() - replaced;
      pending = new HashMap<>();
      examined = 0;
      size = 0;
      options.progress().accept(report());
    }
  }

  /** Only Pannier's own messages are known to quote no value. */
  private static String reason(RuntimeException failure) {
    Throwable cause = failure instanceof UnreadableValueException e ? e.reason() : failure;
    return cause instanceof SerializationException
        ? "" + cause.getMessage()
        : "Converting it threw " + cause.getClass().getName();
  }
}
