package dev.pannier.hazelcast.internal.remote;

import com.hazelcast.query.Predicate;
import java.util.Map;

/** Chooses entries, on the members. It may be called by many threads, and changes nothing. */
public interface Filter<V> {
  boolean accepts(Map.Entry<String, V> entry);

  default Predicate<String, V> toPredicate() {
    return new FilterPredicate<>(this);
  }
}
