package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.ReferenceResolver;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.IntArray;
import com.esotericsoftware.kryo.util.Util;
import dev.pannier.IncompatibleClassException;
import dev.pannier.SerializationException;
import dev.pannier.kryo.internal.guard.Failures;
import dev.pannier.kryo.internal.guard.GuardedKryo;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The table of shared objects, which also knows which of them are caught in an open cycle. */
@SuppressWarnings("rawtypes") // Kryo's signatures are raw.
final class References implements ReferenceResolver {
  /*
   * Kryo walks depth first, so an object in a cycle is handed out before all that it can reach has
   * been read. Such an object is "unsettled" until the first object of its cycle closes; this is
   * Tarjan's search for strongly connected components. Writer and reader meet the same objects in
   * the same order, so the writer knows what the reader will face, and can refuse it.
   */

  /** What a serializer returns for a value that is lost. Kryo's table mishandles a null. */
  static final Object LOST = new Object();

  private static final byte SETTLED = 0;
  private static final byte CLOSED_IN_CYCLE = 1;
  private static final byte OPEN = 2;

  /** Open, and the reader cannot create it until more has been read. */
  private static final byte UNBUILT = 3;

  /** Kryo stores an id plus this. One less announces a new object. */
  private static final int FIRST_ID = 2;

  private static final int NONE = Integer.MAX_VALUE;
  private static final int INITIAL_CAPACITY = 256;
  private static final int KEPT_CAPACITY = 4096;

  /** What one entry takes, with its room to grow. */
  private static final int ENTRY_SIZE = 16;

  /** Stands in the table for an object of a skipped field that could not be read in full. */
  private record Hole(SerializationException reason) {}

  private final FormatKryo kryo;
  private final WrittenObjects written = new WrittenObjects();
  private @Nullable Object[] read = new Object[INITIAL_CAPACITY];
  private byte[] states = new byte[INITIAL_CAPACITY];
  private int[] reachOfParent = new int[INITIAL_CAPACITY];
  private final IntArray closedInCycle = new IntArray();
  private final LateTables lateTables = new LateTables();
  private int count;

  /** The lowest unsettled id that the innermost open object has reached. */
  private int reach = NONE;

  private boolean lastSettled = true;

  /** The value of {@link #count} when a collection was last handed out unfilled. */
  private int unfilledAt;

  private int skipDepth;
  private @Nullable SerializationException loss;

  References(FormatKryo kryo) {
    this.kryo = kryo;
  }

  @Override
  public void setKryo(Kryo owner) {}

  @Override
  public boolean useReferences(Class type) {
    Class<?> parent = type.getSuperclass();
    if (parent == Object.class) {
      return type != Boolean.class && type != Character.class;
    }
    return parent == Number.class ? !Util.isWrapperClass(type) : !Enum.class.isAssignableFrom(type);
  }

  @Override
  public int getWrittenId(Object object) {
    // Kryo calls addWrittenObject next if the object is new.
    int id = written.findOrAdd(object);
    if (id >= 0 && states[id] != SETTLED) {
      if (states[id] == UNBUILT) {
        throw Failures.refused(
            object.getClass(), "it is made from its contents, and those refer back to it");
      }
      reachBack(id);
      if (object instanceof Collection || object instanceof Map || object instanceof Object[]) {
        leaveUnfilled();
      }
    }
    return id;
  }

  @Override
  public int addWrittenObject(Object object) {
    return open();
  }

  @Override
  public int nextReadId(Class type) {
    kryo.guard().chargeAllocation(ENTRY_SIZE + GuardedKryo.OBJECT_SIZE);
    return open();
  }

  @Override
  public void setReadObject(int id, Object object) {
    read[id] = object;
  }

  @Override
  public Object getReadObject(Class type, int id) {
    if (id < 0 || id >= count) {
      throw Failures.damaged("it refers to an object that it does not hold");
    }
    if (states[id] != SETTLED) {
      reachBack(id);
    }
    Object object = read[id];
    if (object instanceof Hole hole) {
      return lose(hole.reason);
    } else if (object == null) {
      return lose(
          new IncompatibleClassException(
              "A "
                  + type.getTypeName()
                  + " is referred to by its own contents, but cannot be created before them. If it"
                  + " has a serializer of its own, that must call Kryo.reference first"));
    }
    return object;
  }

  /** Writes Kryo's reference to {@code object}, and returns whether its contents must follow. */
  boolean writeIsNew(Output output, Object object) {
    int id = getWrittenId(object);
    output.writeVarInt(id + FIRST_ID, true);
    if (id < 0) {
      open();
    }
    return id < 0;
  }

  /** Reads Kryo's reference, and returns its object, or null if a new one follows. */
  @Nullable Object readUnlessNew(Input input, Class<?> type) {
    int id = input.readVarInt(true) - FIRST_ID;
    if (id != -1) {
      return getReadObject(type, id);
    }
    nextReadId(type);
    return null;
  }

  private int open() {
    if (count == states.length) {
      read = Arrays.copyOf(read, count * 2);
      states = Arrays.copyOf(states, count * 2);
      reachOfParent = Arrays.copyOf(reachOfParent, count * 2);
    }
    states[count] = OPEN;
    reachOfParent[count] = reach;
    reach = NONE;
    return count++;
  }

  private void reachBack(int id) {
    reach = Math.min(reach, id);
    lastSettled = false;
  }

  /** Starts a value, and returns the id that it will have if it is a new object. */
  int mark() {
    lastSettled = true;
    return count;
  }

  /** Ends the value that {@link #mark} started. */
  void close(int id) {
    if (id == count || states[id] < OPEN) {
      return;
    }
    boolean settled = reach >= id;
    if (settled) {
      states[id] = SETTLED;
      if (reach == id) {
        settleCycle(id);
      }
      reach = reachOfParent[id];
    } else {
      states[id] = CLOSED_IN_CYCLE;
      closedInCycle.add(id);
      reach = Math.min(reach, reachOfParent[id]);
    }
    lastSettled = settled;
  }

  private void settleCycle(int first) {
    while (closedInCycle.size > 0 && closedInCycle.peek() > first) {
      states[closedInCycle.pop()] = SETTLED;
    }
    lateTables.fillFrom(first);
  }

  /** Returns whether all that the last value can reach is complete. */
  boolean lastSettled() {
    return lastSettled;
  }

  /** Returns the id of the object whose serializer has just been called. */
  int current() {
    return count - 1;
  }

  /** Lets the contents of the {@link #current} object refer back to it. */
  void created(Object object) {
    read[current()] = object;
  }

  /** Refuses references to an open object until {@link #built} is called or it closes. */
  void unbuilt(int id) {
    states[id] = UNBUILT;
  }

  void built(int id) {
    states[id] = OPEN;
  }

  /** Notes that the reader will hand out a collection before it is filled. */
  void leaveUnfilled() {
    unfilledAt = count;
  }

  /** Returns whether the object that just closed holds a collection that is not yet filled. */
  boolean holdsUnfilledCollection(int id) {
    return !lastSettled && unfilledAt > id;
  }

  LateTables lateTables() {
    return lateTables;
  }

  List<@Nullable Object> writtenObjects() {
    return written.asList();
  }

  /**
   * Reads the value of a field that is gone. It is built, since a later field may share it. If a
   * class in it is gone too, then a later use of any object in it is an error.
   */
  void skip(Input input) {
    int first = count;
    skipDepth++;
    kryo.readValue(input);
    if (--skipDepth == 0 && loss != null) {
      Hole hole = new Hole(loss);
      for (int id = first; id < count; id++) {
        if (!(read[id] instanceof String)) {
          read[id] = hole;
        }
      }
      lateTables.dropFrom(first);
      loss = null;
    }
  }

  boolean isSkipping() {
    return skipDepth > 0;
  }

  /** Returns whether the field being skipped has lost a value, so that no more of it is built. */
  boolean hasLoss() {
    return loss != null;
  }

  /** Gives up on a value: throws {@code reason}, unless the value is in a skipped field. */
  Object lose(SerializationException reason) {
    if (skipDepth == 0) {
      throw reason;
    }
    if (loss == null) {
      loss = reason;
    }
    return LOST;
  }

  @Override
  public void reset() {
    written.clear();
    Arrays.fill(read, 0, count, null);
    if (states.length > KEPT_CAPACITY) {
      read = new Object[KEPT_CAPACITY];
      states = new byte[KEPT_CAPACITY];
      reachOfParent = new int[KEPT_CAPACITY];
      closedInCycle.shrink();
    }
    count = 0;
    unfilledAt = 0;
  }
}
