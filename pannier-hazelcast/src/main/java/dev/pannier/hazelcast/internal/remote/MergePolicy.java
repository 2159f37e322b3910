package dev.pannier.hazelcast.internal.remote;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.spi.impl.merge.MapMergingEntryImpl;
import com.hazelcast.spi.merge.MergingValue;
import com.hazelcast.spi.merge.SplitBrainMergePolicy;
import org.jspecify.annotations.Nullable;

/** Joins the two sides' values for a key when a network split heals. */
public abstract class MergePolicy<V> implements SplitBrainMergePolicy<V, MergingValue<V>, Object> {

  /** Returns one of the values or a new one, and changes neither. */
  protected abstract V join(V ofSmallerSide, V ofLargerSide);

  @Override
  @SuppressWarnings("ReferenceEquality") // It asks which of the two was chosen.
  public final Object merge(MergingValue<V> arriving, @Nullable MergingValue<V> existing) {
    if (existing == null) {
      return arriving.getRawValue();
    }
    V ofLargerSide = existing.getDeserializedValue();
    V joined = join(arriving.getDeserializedValue(), ofLargerSide);
    if (joined == ofLargerSide) {
      // Hazelcast gives the result the arriving entry's time to live, even if that entry lost.
      MapMergingEntryImpl<?, ?> kept = (MapMergingEntryImpl<?, ?>) existing;
      ((MapMergingEntryImpl<?, ?>) arriving)
          .setTtl(kept.getTtl())
          .setExpirationTime(kept.getExpirationTime());
    }
    return joined;
  }

  @Override
  public final void writeData(ObjectDataOutput out) {}

  @Override
  public final void readData(ObjectDataInput in) {}
}
