package dev.pannier.hazelcast.internal.remote;

import java.util.Map;

/**
 * What a member does to one entry, atomically.
 *
 * <p>A step that writes runs again on the backup, so it must depend on nothing but the entry and
 * its own fields. After the loss of a member it may be sent again, so a second run must be
 * harmless.
 */
public interface Step<V, R> {
  R applyTo(Map.Entry<String, V> entry);

  default boolean writes() {
    return true;
  }
}
