package dev.pannier.hazelcast.internal.remote;

import com.hazelcast.map.EntryProcessor;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Step}. */
final class StepProcessor<V> extends Parcel<Step<V, ?>>
    implements EntryProcessor<String, V, byte[]> {
  private static final long serialVersionUID = 1L;

  StepProcessor(@Nullable Step<V, ?> step) {
    super(step);
  }

  /** For Hazelcast. */
  StepProcessor() {
    this(null);
  }

  @Override
  public byte[] process(Map.Entry<String, V> entry) {
    return Wire.write(content().applyTo(entry));
  }

  @Override
  public @Nullable EntryProcessor<String, V, byte[]> getBackupProcessor() {
    return content().writes() ? this : null;
  }
}
