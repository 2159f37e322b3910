package dev.pannier.internal.engine.graph;

import dev.pannier.internal.engine.bytes.ByteReader;
import dev.pannier.internal.engine.schema.Outline;
import dev.pannier.internal.engine.schema.Scalars;
import dev.pannier.internal.engine.schema.Tags;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The objects inside skipped values, which are built after all if something refers to them.
 *
 * <p>Such an object is replayed from its kept bytes as if it had been written at the reference. So
 * it takes the reader's next id, and from the first skip on, ids in the message are translated.
 */
final class SkippedValues {
  private static final int UNBUILT = -1;
  private static final int MAX_KEPT_IDS = 1024;

  private final GraphReader in;
  private final Outline outline;

  /** By an id in the message: the reader's id, or the complement of a skipped object's number. */
  private int[] translation = new int[16];

  private int messageIds;

  /** The reader's ids below this have been translated, or belong to replayed objects. */
  private int accountedIds;

  /** By a skipped object's number, the reader's id. */
  private int[] builtAs = new int[0];

  private int replays;
  private boolean turnedCycle;

  /** Whether a removed field was skipped, which the writer could not foresee. */
  boolean holdsFields;

  SkippedValues(GraphReader in, Outline.TypeTable types) {
    this.in = in;
    this.outline = new Outline(types);
  }

  /**
   * Returns whether a cycle in a removed field was entered at another point than it was written.
   */
  boolean hasTurnedCycle() {
    return turnedCycle && holdsFields;
  }

  /** Ends the message, and returns whether this is small enough to keep for the next. */
  boolean clear() {
    outline.clear();
    messageIds = 0;
    accountedIds = 0;
    turnedCycle = false;
    holdsFields = false;
    return translation.length <= MAX_KEPT_IDS;
  }

  /** Returns false if the usual reader for a glance at this tag is certain to do. */
  boolean needsToSee(int tag) {
    return replays > 0 || tag != Tags.DEFINE;
  }

  void skip() {
    if (replays > 0) {
      outline.skipAgain(in);
      return;
    }
    catchUp();
    int first = outline.objectCount();
    in.keepBytes(true);
    outline.add(in);
    in.keepBytes(false);
    if (outline.objectCount() > builtAs.length) {
      builtAs = Arrays.copyOf(builtAs, 2 * outline.objectCount());
    }
    for (int object = first; object < outline.objectCount(); object++) {
      builtAs[object] = UNBUILT;
      translate(~object);
    }
  }

  /** Returns the reader for the next value, or null if the usual one for its tag will do. */
  @Nullable TypeReader nextReader() {
    int tag = in.peekByte();
    if (Tags.isReference(tag)) {
      catchUp();
      int id = translation[Scalars.readId(in, in.readByte(), messageIds)];
      return id >= 0
          ? new Built(id)
          : builtAs[~id] != UNBUILT ? new Built(builtAs[~id]) : new Replay(~id);
    }
    if (replays == 0) {
      return null;
    }
    int object = outline.objectAt(in.keptOffset());
    if (object != Outline.NONE) {
      if (builtAs[object] != UNBUILT) {
        in.seek(outline.end(object));
        return new Built(builtAs[object]);
      }
      builtAs[object] = in.nextId();
    }
    // These were given their numbers when they were skipped.
    return tag == Tags.DEFINE || tag == Tags.CONSTANT
        ? in.types().type(outline.readTypeNumber(in))
        : null;
  }

  private void catchUp() {
    while (replays == 0 && accountedIds < in.nextId()) {
      translate(accountedIds++);
    }
  }

  private void translate(int target) {
    if (messageIds == translation.length) {
      in.charge(4L * messageIds);
      translation = Arrays.copyOf(translation, 2 * messageIds);
    }
    translation[messageIds++] = target;
  }

  private static final class Built extends TypeReader {
    private final int id;

    Built(int id) {
      this.id = id;
    }

    @Override
    public @Nullable Object read(GraphReader in) {
      return in.objectFor(id);
    }
  }

  private final class Replay extends TypeReader {
    private final int object;

    Replay(int object) {
      this.object = object;
    }

    @Override
    public @Nullable Object read(GraphReader in) {
      return ReadFrame.run(in, open(in));
    }

    @Override
    public ReadFrame open(GraphReader in) {
      // A pointer to what it was written inside, which a reader of the whole would have open.
      turnedCycle |=
          replays > 0
              && outline.start(object) < in.keptOffset()
              && in.keptOffset() <= outline.end(object);
      replays++;
      in.types().limitGuesses(true);
      return new ReplayFrame(in.divert(outline.start(object)));
    }
  }

  private final class ReplayFrame extends ReadFrame.OfOne {
    private final ByteReader.Bookmark reference;

    private @Nullable Object value;

    ReplayFrame(ByteReader.Bookmark reference) {
      this.reference = reference;
    }

    @Override
    protected void accept(GraphReader in, @Nullable Object value) {
      this.value = value;
    }

    @Override
    protected @Nullable Object finish(GraphReader in) {
      in.resume(reference);
      if (--replays == 0) {
        in.types().limitGuesses(false);
        accountedIds = in.nextId();
      }
      return value;
    }

    @Override
    protected String step() {
      return "";
    }
  }
}
