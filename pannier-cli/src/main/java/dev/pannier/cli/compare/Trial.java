package dev.pannier.cli.compare;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.cli.check.CopyCheck;
import dev.pannier.cli.text.Failures;
import org.jspecify.annotations.Nullable;

/** One format with one compression, tried on the sample. */
final class Trial {
  final String format;
  final String compression;

  private final Object sample;
  private @Nullable ObjectSerializer serializer;
  private @Nullable String fault;
  private int bytes;
  private double bestNanos = Double.POSITIVE_INFINITY;

  /** Makes a copy of the sample and checks it. */
  Trial(String format, String compression, Object sample, ClassLoader loader) {
    this.format = format;
    this.compression = compression;
    this.sample = sample;
    String step = "cannot write the sample";
    try {
      // The only bytes read are those just written, from the user's own objects.
      serializer =
          Pannier.builder()
              .allow("**")
              .classLoader(loader)
              .format(format)
              .compression(compression)
              .build();
      byte[] message = serializer.serialize(sample);
      bytes = message.length;
      step = "cannot read the sample back";
      Object copy = serializer.deserialize(message);
      step = "cannot check the copy";
      fault = CopyCheck.difference(sample, copy).map(where -> "wrong copy: " + where).orElse(null);
    } catch (RuntimeException | LinkageError | VirtualMachineError e) {
      fault = step + ": " + Failures.describe(e);
    }
  }

  /** Makes round trips for about {@code nanos}, and keeps their mean time if it is the best yet. */
  void measure(long nanos) {
    if (serializer == null || fault != null) {
      return;
    }
    // Each trip writes what the last one read: writing the same objects again would be cheaper.
    Object value = sample;
    long trips = 0;
    long start = System.nanoTime();
    long elapsed;
    try {
      do {
        // The batches grow, so that reading the clock adds nothing to a tiny sample's time.
        for (long batch = trips / 8 + 1; batch > 0; batch--, trips++) {
          value = serializer.deserialize(serializer.serialize(value));
        }
        elapsed = System.nanoTime() - start;
      } while (elapsed < nanos);
      bestNanos = Math.min(bestNanos, (double) elapsed / trips);
    } catch (RuntimeException | LinkageError | VirtualMachineError e) {
      fault = "cannot repeat the round trip: " + Failures.describe(e);
    }
  }

  /** Returns why there are no figures, or null if there are. */
  @Nullable String fault() {
    return fault;
  }

  int bytes() {
    return bytes;
  }

  double nanos() {
    return bestNanos;
  }
}
