package dev.pannier.hazelcast.internal.remote;

import com.hazelcast.aggregation.Aggregator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Fold}. */
final class FoldAggregator<F extends Fold<F>> extends Parcel<F>
    implements Aggregator<Map.Entry<String, byte[]>, byte[]> {
  private static final long serialVersionUID = 1L;

  FoldAggregator(@Nullable F fold) {
    super(fold);
  }

  /** For Hazelcast. */
  FoldAggregator() {
    this(null);
  }

  @Override
  public void accumulate(Map.Entry<String, byte[]> entry) {
    content().add(entry);
  }

  @Override
  @SuppressWarnings({
    "rawtypes",
    "unchecked"
  }) // Hazelcast's signature; it passes only copies of this.
  public void combine(Aggregator other) {
    content().merge(((FoldAggregator<F>) other).content());
  }

  @Override
  public byte[] aggregate() {
    return Wire.write(content());
  }
}
