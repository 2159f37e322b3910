package dev.pannier.hazelcast.internal.remote;

import java.util.Map;

/** Sums up entries. Copies of an empty fold each take some of them, and are then merged. */
public interface Fold<F extends Fold<F>> {
  void add(Map.Entry<String, byte[]> entry);

  void merge(F other);
}
