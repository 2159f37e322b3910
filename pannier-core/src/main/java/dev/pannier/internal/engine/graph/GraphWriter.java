package dev.pannier.internal.engine.graph;

import dev.pannier.SerializationException;
import dev.pannier.UnavailableClassException;
import dev.pannier.internal.Settings;
import dev.pannier.internal.engine.bytes.ByteWriter;
import dev.pannier.internal.engine.bytes.Latin1;
import dev.pannier.internal.engine.bytes.Scratch;
import dev.pannier.internal.engine.schema.Scalars;
import dev.pannier.internal.engine.schema.Tags;
import dev.pannier.internal.guard.Call;
import dev.pannier.internal.guard.LimitErrors;
import java.io.NotSerializableException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The state of one write. Values are written depth first, each in full at the place where it is
 * first met.
 *
 * <p>A few shapes may or may not survive, depending on code that only runs when they are read: a
 * pointer back to a record, say. The writer does not guess. It notes that the message {@linkplain
 * #needsTrial() needs a trial}, and the reader then decides.
 */
public class GraphWriter extends ByteWriter {
  private TypeWriters writers;
  private Call call;
  final ReferenceTable references;
  private final TypeNumbers types;

  /** The ids of the objects that are being written, outermost first. */
  private int[] open;

  private int depth;
  private int nesting;
  private int hookNesting;

  /** The depths of those open objects that a reader can only make after their contents. */
  private long lateAt;

  private @Nullable BitSet deeplyLateAt;

  private boolean sawCycle;
  private int lowestReference = Integer.MAX_VALUE;
  private boolean needsTrial;
  private boolean inUse;

  private @Nullable FailurePath path;

  /** Belongs to the hooks, which keep their state here for the length of the message. */
  public @Nullable Object hookState;

  GraphWriter(TypeWriters writers, Call call, Scratch scratch) {
    super(scratch, call.limits());
    this.writers = writers;
    this.call = call;
    this.references = new ReferenceTable(scratch, writers);
    this.types = new TypeNumbers(scratch);
    this.open = scratch.openObjects;
  }

  /** Returns a writer that is ready to {@link #start}: the last one, if that was kept. */
  public static GraphWriter obtain(
      TypeWriters writers, Settings settings, ClassLoader loader, Scratch scratch) {
    GraphWriter out = (GraphWriter) scratch.idleWriter;
    if (out == null || out.inUse) {
      out = new GraphWriter(writers, new Call(settings, loader, Object.class, null), scratch);
      scratch.idleWriter = out;
    } else {
      Call call = out.call.next(settings, loader, Object.class, null);
      if (call != out.call || writers != out.writers) {
        out.call = call;
        out.writers = writers;
        out.references.writers = writers;
        out.setLimits(call.limits());
      }
    }
    out.inUse = true;

    return out;
  }

  /** Call after success. Only a writer that met nothing unusual serves again. */
  public void finish() {
    detach();
    references.clear();
    types.truncate(0);
    sawCycle = false;
    lowestReference = Integer.MAX_VALUE;
    hookState = null;
    inUse =
        needsTrial || path != null || deeplyLateAt != null || (depth | nesting | hookNesting) != 0;
  }

  public Scratch scratch() {
    return scratch;
  }

  public Call call() {
    return call;
  }

  public void writeRoot(@Nullable Object root) {
    try {
      if (root == null || root instanceof String) {
        writeString((String) root);
      } else {
        TypeWriter writer = writerFor(root);
        references.expect(writer.likelyObjects);
        writer.write(this, root);
        writer.noteObjects(references.count());
      }
    } catch (RuntimeException e) {
      throw FailurePath.of(path, e).finish(root == null ? null : root.getClass().getTypeName());
    }
  }

  /** Adds a step to the path of a failure that is unwinding, and returns what to throw. */
  public RuntimeException trace(RuntimeException failure, String step) {
    path = FailurePath.of(path, failure);
    return path.add(step);
  }

  // Values

  public TypeWriter writerFor(Object value) {
    return writers.get(value.getClass());
  }

  public void writeValue(@Nullable Object value) {
    if (value == null) {
      writeNull();
    } else if (value instanceof String text) {
      writeString(text);
    } else if (!Scalars.writeIfNumber(this, value)) {
      writerFor(value).write(this, value);
    }
  }

  public void writeNull() {
    writeByte(Tags.NULL);
  }

  public void writeString(@Nullable String text) {
    if (!writeIfShortLatin1(text)) {
      writeOtherString(text);
    }
  }

  /** Writes a string that {@link #writeIfShortLatin1} has declined. */
  public void writeOtherString(@Nullable String text) {
    if (text == null) {
      writeNull();
    } else if (text.length() > Tags.MAX_SHORT_STRING) {
      writeSharedString(text);
    } else if (Latin1.fitsShort(text)) {
      writeByte(text.length());
      writeLatin1(text);
    } else {
      writeShort(Tags.UTF16 | text.length() << 8);
      writeUtf16(text);
    }
  }

  /** Writes a string once, however often this very instance is met. */
  public void writeSharedString(String text) {
    int id =
        references.isHashed()
            ? references.findOrAdd(text, TypeWriter.sample(text))
            : references.scanOrAdd(text, 0);
    if (id == ReferenceTable.NEW) {
      writeNewSharedString(text);
    } else {
      writeId(id);
    }
  }

  /** Writes a map's key. Keys repeat, so an equal one that came shortly before is referred to. */
  public void writeKey(String key) {
    writeRepeating(key, key.length() > Tags.MAX_SHORT_STRING ? 0 : key.hashCode());
  }

  /** Like {@link #writeKey}, with any hash on which equal strings agree. */
  public void writeRepeating(String text, int hash) {
    if (text.length() > Tags.MAX_SHORT_STRING) {
      writeSharedString(text);
      return;
    }
    if (!writeReferenceToEqual(text, hash)) {
      writeNewSharedString(text);
    }
  }

  /**
   * For an immutable JDK value: if an equal one with this hash came shortly before, refers to it
   * and returns true. Otherwise gives it an id, by which a search need not find it.
   */
  public boolean writeReferenceToEqual(Object value, int hash) {
    long[] guesses = scratch.keyGuesses;
    int slot = (hash * 0x9E3779B9) >>> (Integer.SIZE - Scratch.KEY_GUESS_BITS);
    // What an earlier message left must not change the bytes of this one.
    int check = hash + scratch.calls * 0x9E3779B9;
    long guess = guesses[slot];
    int id = (int) guess;
    if (guess >> Integer.SIZE == check
        && id < references.count()
        && areEqual(value, references.get(id))) {
      writeId(id);
      return true;
    }
    guesses[slot] = (long) check << Integer.SIZE | references.count();
    references.add(value);
    return false;
  }

  private static boolean areEqual(Object value, @Nullable Object earlier) {
    return value instanceof String text ? text.equals(earlier) : value.equals(earlier);
  }

  private void writeNewSharedString(String text) {
    if (writeIfShortLatin1(Tags.SHARED_LATIN1, text)) {
      return;
    }
    boolean latin1 = Latin1.fits(text);
    writeByte(latin1 ? Tags.SHARED_LATIN1 : Tags.SHARED_UTF16);
    writeCount(text.length());
    if (latin1) {
      writeLatin1(text);
    } else {
      writeUtf16(text);
    }
  }

  /** Writes a value as a new object that nothing after it will refer to. */
  public void writeUnshared(@Nullable Object value) {
    int earlier = value == null ? ReferenceTable.NEW : references.find(value);
    if (earlier != ReferenceTable.NEW) {
      references.set(earlier, null);
    }
    int id = references.count();
    try {
      writeValue(value);
    } finally {
      if (id < references.count() && references.get(id) == value) {
        references.set(id, null);
      }
      if (earlier != ReferenceTable.NEW) {
        references.set(earlier, value);
      }
    }
  }

  /**
   * Writes a field that Java serialization would leave out. If its value cannot be written, the
   * field is marked absent, so that it keeps what its constructor gives it.
   */
  public void writeOptional(@Nullable Object value) {
    Checkpoint start = checkpoint();
    try {
      nest();
      writeValue(value);
      unnest();
    } catch (SerializationException e) {
      boolean machinery =
          e instanceof UnwritableException
              || e.getCause() instanceof NotSerializableException
              || (e instanceof UnavailableClassException refused
                  && refused.className().matches("(java|javax|jdk|sun|com\\.sun)\\..*"));
      if (!machinery || !start.rollBack()) {
        throw e;
      }
      writeByte(Tags.ABSENT);
    } finally {
      start.release();
    }
  }

  // References

  /** If the object was written before, refers to it and returns true. Otherwise gives it an id. */
  public boolean writeReference(Object value, TypeWriter writer) {
    return isHashed()
        ? writeHashedReference(value, wantsContent(writer) ? writer.contentHash(writers, value) : 0)
        : writeScannedReference(value, writer.bit);
  }

  // The busiest writers repeat that choice themselves, so that the JIT profiles it for each.

  public boolean isHashed() {
    return references.isHashed();
  }

  public boolean wantsContent(TypeWriter writer) {
    return references.wantsContent(writer);
  }

  public TypeWriters writers() {
    return writers;
  }

  public boolean writeHashedReference(Object value, int contentHash) {
    return referTo(references.findOrAdd(value, contentHash));
  }

  public boolean writeScannedReference(Object value, long classBit) {
    return referTo(references.scanOrAdd(value, classBit));
  }

  /**
   * Call when fields of objects that were written may change: once code of the application has run,
   * or when a value is made for use by several threads.
   */
  public void expectChanges() {
    references.useIdentity();
  }

  public boolean wasWritten(Object value) {
    return references.find(value) != ReferenceTable.NEW;
  }

  /** Returns the id that the next new object will get. */
  public int nextId() {
    return references.count();
  }

  /** The width follows the count, not the id, so that the processor can predict it. */
  private void writeId(int id) {
    int count = references.count();
    if (count <= 1 << 8) {
      writeShort(Tags.REFERENCE_8 | id << 8);
    } else if (count <= 1 << 16) {
      writeShort(Tags.REFERENCE_16, id);
    } else {
      writeInt(Tags.REFERENCE_32, id);
    }
  }

  private boolean referTo(int id) {
    if (id == ReferenceTable.NEW) {
      return false;
    }
    writeBackReference(id);
    return true;
  }

  private void writeBackReference(int id) {
    writeId(id);
    lowestReference = Math.min(lowestReference, id);
    if (!sawCycle || lateAt != 0 || deeplyLateAt != null) {
      int target = Depth.indexOf(open, depth, id);
      if (target >= 0) {
        sawCycle = true;
        needsTrial |= isLate(target) || (isLate(depth - 1) && isContainer(references.get(id)));
      }
    }
  }

  /** A record's constructor may copy one of these, which goes wrong while it is still filling. */
  static boolean isContainer(@Nullable Object value) {
    return value instanceof Collection || value instanceof Map || value instanceof Object[];
  }

  // Types

  public void writeType(TypeTag type) {
    if (!writeLikelyType(type)) {
      writeOtherType(type);
    }
  }

  /** Writes a known type that takes one byte, if it is found at once. */
  public boolean writeLikelyType(TypeTag type) {
    int number = types.guess(type);
    if (number < 0) {
      return false;
    }
    writeByte(Tags.FIRST_TYPE + number);
    return true;
  }

  public void writeOtherType(TypeTag type) {
    if (!writeKnownType(type)) {
      types.add(type);
      writeBytes(type.bytes());
    }
  }

  public void writeConstant(TypeTag enumType, TypeTag constant) {
    if (!writeKnownType(constant)) {
      writeByte(Tags.CONSTANT);
      writeOtherType(enumType);
      types.add(constant);
      writeBytes(constant.bytes());
    }
  }

  private boolean writeKnownType(TypeTag type) {
    int number = types.find(type);
    if (number < 0) {
      return false;
    }
    if (number < Tags.TAGGED_TYPES) {
      writeByte(Tags.FIRST_TYPE + number);
    } else {
      writeByte(Tags.TYPE);
      writeCount(number);
    }
    return true;
  }

  // Depth

  public boolean isDeep() {
    return depth + Depth.NESTING_WEIGHT * nesting >= Depth.RECURSION;
  }

  /** Opens the object that last got an id, before the values inside it are written. */
  public void enter() {
    if (depth == open.length) {
      open = Arrays.copyOf(open, 2 * depth);
    }
    open[depth++] = references.count() - 1;
  }

  public void leave() {
    depth--;
  }

  /** Like {@link #enter}, for an object that a reader can only make after its contents. */
  public void enterLate() {
    markLate(depth, true);
    enter();
  }

  public void leaveLate() {
    leave();
    markLate(depth, false);
  }

  /** Notes that a reader can make the innermost open object from here on. */
  public void noLongerLate() {
    markLate(depth - 1, false);
  }

  /** Counts a level that always uses the stack. */
  public void nest() {
    if (++nesting > call.limits().maxDepth()) {
      throw LimitErrors.depth(call.limits());
    }
  }

  public void unnest() {
    nesting--;
  }

  /** Counts a level of a class with hooks. */
  public void nestHook() {
    if (call.limits().maxDepth() < Depth.DEFAULT_LIMIT) {
      nest();
    } else if (++hookNesting > Depth.SAFE_FOR_HOOKS) {

      needsTrial = true;
    }
  }

  public void unnestHook() {
    if (call.limits().maxDepth() < Depth.DEFAULT_LIMIT) {
      unnest();
    } else {
      hookNesting--;
    }
  }

  private void markLate(int level, boolean late) {
    if (level < Long.SIZE) {
      lateAt = late ? lateAt | 1L << level : lateAt & ~(1L << level);
    } else {
      if (deeplyLateAt == null) {
        deeplyLateAt = new BitSet();
      }
      deeplyLateAt.set(level, late);
    }
  }

  private boolean isLate(int level) {
    return level < Long.SIZE
        ? (lateAt >>> level & 1) != 0
        : deeplyLateAt != null && deeplyLateAt.get(level);
  }

  // Trials

  /** Starts watching what the next values refer to. Pass the result to {@link #mayBeInCycle}. */
  public int watchReferences() {
    int outer = lowestReference;
    lowestReference = Integer.MAX_VALUE;
    return outer;
  }

  /** Returns whether the watched values may reach the open object with this id, or one before. */
  public boolean mayBeInCycle(int id, int watch) {
    boolean reaches = sawCycle && lowestReference <= id;
    lowestReference = Math.min(lowestReference, watch);
    return reaches;
  }

  public boolean sawCycle() {
    return sawCycle;
  }

  public void requireTrial() {
    needsTrial = true;
  }

  /** Returns whether the message must be read once before it is trusted. */
  public boolean needsTrial() {
    return needsTrial;
  }

  public List<Object> objectsSoFar() {
    List<Object> objects = new ArrayList<>();
    for (int id = 0; id < references.count(); id++) {
      Object object = references.get(id);
      if (object != null) {
        objects.add(object);
      }
    }
    return objects;
  }

  // Checkpoints

  /** Marks a point to return to if the next value fails. It must be released. */
  public Checkpoint checkpoint() {
    return new Checkpoint();
  }

  /** The writer's state between two values. */
  public final class Checkpoint {
    private final long point = hold();
    private final int objects = references.count();
    private final int typeCount = types.count();
    private final int openObjects = depth;
    private final int levels = nesting;
    private final int hookLevels = hookNesting;

    private Checkpoint() {}

    /** Undoes all that was written since; false if too much has already left for the stream. */
    public boolean rollBack() {
      if (!rewind(point)) {
        return false;
      }
      references.truncate(objects);
      types.truncate(typeCount);
      while (depth > openObjects) {
        leaveLate();
      }
      nesting = levels;
      hookNesting = hookLevels;
      return true;
    }

    public void release() {
      GraphWriter.this.release();
    }
  }
}
