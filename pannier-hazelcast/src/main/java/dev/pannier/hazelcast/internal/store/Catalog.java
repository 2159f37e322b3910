package dev.pannier.hazelcast.internal.store;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import com.hazelcast.map.LocalMapStats;
import dev.pannier.hazelcast.internal.remote.Cluster;
import dev.pannier.hazelcast.internal.remote.Names;
import dev.pannier.hazelcast.internal.remote.Question;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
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

  /**
   * Which of these stores have an entry on a member. Any call on a dropped map itself would create
   * it again in every partition, at more than half a megabyte.
   */
  private record WithEntries(List<String> names) implements Question<List<String>> {
    @Override
    public List<String> answerOf(HazelcastInstance member) {
      return names.stream()
          .filter(name -> hasEntries(member, Names.map(Names.STORE, name)))
          .toList();
    }

    private static boolean hasEntries(HazelcastInstance member, String map) {
      if (!member.getConfig().findMapConfig(map).isStatisticsEnabled()) {
        return !member.getMap(map).isEmpty();
      }
      // Backups too, since an entry may move between two members' answers.
      LocalMapStats here = member.getMap(map).getLocalMapStats();
      return here.getOwnedEntryCount() + here.getBackupEntryCount() > 0;
    }
  }

  public Catalog(Cluster cluster) {
    this.cluster = cluster;
  }

  public void add(String name) {
    cluster.run(() -> map().set(Names.key(name), true));
    openedHere.add(name);
    droppedHere.remove(name);
  }

  public boolean wasOpened(String name) {
    return openedHere.contains(name);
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
    List<String> dropped = new ArrayList<>();
    for (Map.Entry<String, Boolean> entry : cluster.call(() -> map().entrySet())) {
      (entry.getValue() ? names : dropped).add(Names.text(entry.getKey()));
    }
    names.addAll(withEntries(dropped));
    return names;
  }

  public boolean contains(String name) {
    Boolean listed = cluster.call(() -> map().get(Names.key(name)));
    return listed != null && (listed || !withEntries(List.of(name)).isEmpty());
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

  private List<String> withEntries(List<String> names) {
    return names.isEmpty()
        ? names
        : cluster.ask(new WithEntries(names)).stream().flatMap(List::stream).toList();
  }

  private IMap<String, Boolean> map() {
    return cluster.instance().getMap(Names.STORES);
  }

  private IMap<String, byte[]> entries(String name) {
    return cluster.instance().getMap(Names.map(Names.STORE, name));
  }
}
