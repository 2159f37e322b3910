package dev.pannier.hazelcast.internal.queue;

import static java.util.Objects.requireNonNull;

import com.hazelcast.cluster.MembershipEvent;
import com.hazelcast.cluster.MembershipListener;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import com.hazelcast.map.listener.EntryUpdatedListener;
import dev.pannier.hazelcast.internal.remote.Cluster;
import dev.pannier.hazelcast.internal.remote.Names;
import dev.pannier.storage.spi.Backend;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Tells the watcher what the cluster announces, and makes up for announcements that may be lost.
 */
public final class QueueEvents {
  /** For this many seconds after the members change, a listener may not yet be on all of them. */
  private static final int UNSETTLED_TICKS = 10;

  private final Cluster cluster;
  private final Set<String> openQueues;
  private final AtomicInteger unsettled = new AtomicInteger();
  private final List<Runnable> removals = new ArrayList<>();
  private volatile Backend.@Nullable Watcher watcher;
  private boolean subscribed;

  public QueueEvents(Cluster cluster, Set<String> openQueues) {
    this.cluster = cluster;
    this.openQueues = openQueues;
  }

  public void tell(Backend.Watcher watcher) {
    this.watcher = watcher;
  }

  /** Left to the first queue, so that a user of stores alone gets no events. */
  public synchronized void subscribe() {
    if (subscribed) {
      return;
    }
    HazelcastInstance instance = cluster.instance();
    IMap<String, QueueState> queues = cluster.map(Names.QUEUES);
    EntryUpdatedListener<String, QueueState> onChange = event -> wake(Names.text(event.getKey()));
    UUID changes =
        cluster.call(
            () -> queues.addEntryListener(onChange, new QueueSteps.Wakes().toPredicate(), false));
    removals.add(() -> queues.removeEntryListener(changes));
    UUID members = cluster.call(() -> instance.getCluster().addMembershipListener(new Members()));
    removals.add(() -> instance.getCluster().removeMembershipListener(members));
    subscribed = true;
  }

  public void tick() {
    if (unsettled.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
      wakeAll();
    }
  }

  public void wakeAll() {
    openQueues.forEach(this::wake);
  }

  public synchronized void close() {
    removals.forEach(cluster::release);
    removals.clear();
  }

  /** Announcements may be lost now, and for some seconds. */
  public void unsettle() {
    unsettled.set(UNSETTLED_TICKS);
    wakeAll();
  }

  private void wake(String queue) {
    Backend.Watcher told = requireNonNull(watcher);
    told.messageDue(queue);
    told.roomFreed(queue);
  }

  private final class Members implements MembershipListener {
    @Override
    public void memberAdded(MembershipEvent event) {
      unsettle();
    }

    @Override
    public void memberRemoved(MembershipEvent event) {
      unsettle();
    }
  }
}
