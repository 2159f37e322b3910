package dev.pannier.hazelcast.internal.store;

import com.hazelcast.map.IMap;
import dev.pannier.hazelcast.internal.remote.Cluster;
import dev.pannier.hazelcast.internal.remote.Names;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The names of the stores.
 *
 * <p>A write does not come here, and another process may write to a store after it was dropped. So
 * a dropped name is kept, as false, and counts again as soon as its map has an entry.
 */
public final class Catalog {
  private final Cluster cluster;
  private final Set<String> openedHere = ConcurrentHashMap.newKeySet();
  private final Set<String> droppedHere = ConcurrentHashMap.newKeySet();

  public Catalog(Cluster cluster) {
    this.cluster = cluster;
  }

  public void add(String name) {
    cluster.run(() -> map().set(Names.key(name), true));
    openedHere.add(name);
    droppedHere.remove(name);
  }

  /** Lets a restarted cluster list the stores that are open here, once they have entries again. */
  public void restore() {
    openedHere.forEach(name -> map().putIfAbsent(Names.key(name), false));
  }

  void beforeWrite(String name) {
    if (droppedHere.contains(name)) {
      add(name);
    }
  }

  public Set<String> names() {
    Set<String> names = new HashSet<>();
    for (Map.Entry<String, Boolean> entry : cluster.call(() -> map().entrySet())) {
      String name = Names.text(entry.getKey());
      if (entry.getValue() || hasEntries(name)) {
        names.add(name);
      }
    }
    return names;
  }

  public boolean contains(String name) {
    Boolean listed = cluster.call(() -> map().get(Names.key(name)));
    return listed != null && (listed || hasEntries(name));
  }

  public boolean drop(String name) {
    if (!contains(name)) {
      return false;
    }
    cluster.run(() -> entries(name).destroy());
    cluster.run(() -> map().set(Names.key(name), false));
    droppedHere.add(name);
    return true;
  }

  private boolean hasEntries(String name) {
    return !cluster.call(() -> entries(name).isEmpty());
  }

  private IMap<String, Boolean> map() {
    return cluster.instance().getMap(Names.STORES);
  }

  private IMap<String, byte[]> entries(String name) {
    return cluster.instance().getMap(Names.map(Names.STORE, name));
  }
}
