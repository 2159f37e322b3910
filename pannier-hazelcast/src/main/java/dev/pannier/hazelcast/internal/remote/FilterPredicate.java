package dev.pannier.hazelcast.internal.remote;

import com.hazelcast.query.Predicate;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Filter}. */
final class FilterPredicate<V> extends Parcel<Filter<V>> implements Predicate<String, V> {
  private static final long serialVersionUID = 1L;

  FilterPredicate(@Nullable Filter<V> filter) {
    super(filter);
  }

  /** For Hazelcast. */
  FilterPredicate() {
    this(null);
  }

  @Override
  public boolean apply(Map.Entry<String, V> entry) {
    return content().accepts(entry);
  }
}
