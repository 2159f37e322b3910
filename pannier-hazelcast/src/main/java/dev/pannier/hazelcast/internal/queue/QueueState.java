package dev.pannier.hazelcast.internal.queue;

import static java.util.Objects.requireNonNull;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.DataSerializable;
import dev.pannier.hazelcast.internal.remote.Call;
import dev.pannier.hazelcast.internal.remote.Receipts;
import dev.pannier.hazelcast.internal.remote.Wire;
import dev.pannier.storage.spi.Backend;
import dev.pannier.storage.spi.Status;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one queue. It lives as an object on one member, with a copy on the backup,
 * and is serialized only when its partition moves.
 *
 * <p>It outlives a drop, so that ids are not used again.
 */
final class QueueState implements DataSerializable {
  private record Due(long at, long id) implements Comparable<Due> {
    @Override
    public int compareTo(Due other) {
      return at != other.at ? Long.compare(at, other.at) : Long.compare(id, other.id);
    }
  }

  /** Everything but the messages. */
  static final class Header {
    boolean exists;
    long lastId;

    /** Whether someone found nothing, or no room, and has not been woken since. */
    boolean consumerWaits;

    boolean producerWaits;

    /** Whether the last step is to be announced. */
    boolean wakes;

    /**
     * Large bodies from before this time may have been swept away, unless they were in the queue.
     */
    long sweptBefore;

    private final Receipts receipts = new Receipts();
  }

  Header header = new Header();

  private final NavigableMap<Long, Message> fresh = new TreeMap<>();
  private final NavigableMap<Long, Message> tried = new TreeMap<>();
  private final NavigableMap<Long, Message> dead = new TreeMap<>();
  private final NavigableSet<Due> triedByTime = new TreeSet<>();

  /** Runs an action unless this call has run before, and returns the outcome of its only run. */
  long[] once(Call call, Supplier<long[]> action) {
    long[] outcome = header.receipts.find(call);
    if (outcome == null) {
      outcome = action.get();
      header.receipts.add(call, outcome);
    }
    return outcome;
  }

  void wakeConsumers() {
    header.wakes |= header.consumerWaits;
    header.consumerWaits = false;
  }

  void wakeProducers() {
    header.wakes |= header.producerWaits;
    header.producerWaits = false;
  }

  @Nullable Message get(long id) {
    Message message = tried.get(id);
    return message != null ? message : fresh.getOrDefault(id, dead.get(id));
  }

  /** Adds a message whose id is not in the queue. */
  void add(Message message) {
    Status status = message.status();
    if (status.dead()) {
      dead.put(message.id(), message);
    } else if (status.isNew()) {
      fresh.put(message.id(), message);
    } else {
      tried.put(message.id(), message);
      triedByTime.add(new Due(status.dueAt(), message.id()));
    }
  }

  void remove(Message message) {
    if (tried.remove(message.id()) != null) {
      triedByTime.remove(new Due(message.status().dueAt(), message.id()));
    } else if (fresh.remove(message.id()) == null) {
      dead.remove(message.id());
    }
  }

  void replace(Message old, Message next) {
    remove(old);
    add(next);
  }

  /** Returns the first messages in delivery order. */
  List<Message> due(int max, long now) {
    List<Message> due = new ArrayList<>();
    for (Due next : triedByTime) {
      if (due.size() == max || next.at() > now) {
        break;
      }
      due.add(requireNonNull(tried.get(next.id())));
    }
    for (Message message : fresh.values()) {
      if (due.size() == max) {
        break;
      }
      due.add(message);
    }
    return due;
  }

  long nextDue() {
    return triedByTime.isEmpty() ? Backend.NEVER : triedByTime.first().at();
  }

  /** Returns the message with the next higher id, among the dead letters or among the others. */
  @Nullable Message after(long id, boolean amongDead) {
    Long next = (amongDead ? dead : tried).higherKey(id);
    Long nextFresh = amongDead ? null : fresh.higherKey(id);
    if (next == null || (nextFresh != null && nextFresh < next)) {
      next = nextFresh;
    }
    return next == null ? null : get(next);
  }

  long size() {
    return (long) fresh.size() + tried.size();
  }

  List<Message> all(boolean withDead) {
    List<Message> all = new ArrayList<>(fresh.values());
    all.addAll(tried.values());
    if (withDead) {
      all.addAll(dead.values());
    }
    return all;
  }

  @Override
  public void writeData(ObjectDataOutput out) throws IOException {
    out.writeByteArray(Wire.write(header));
    out.writeByteArray(Wire.write(all(true)));
  }

  @Override
  public void readData(ObjectDataInput in) throws IOException {
    header = Wire.read(in.readByteArray());
    Wire.<List<Message>>read(in.readByteArray()).forEach(this::add);
  }
}
