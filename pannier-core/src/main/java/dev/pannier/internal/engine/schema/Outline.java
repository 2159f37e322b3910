package dev.pannier.internal.engine.schema;

import dev.pannier.internal.engine.bytes.ByteReader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Passes over values without building them, and remembers where each object and each definition
 * was, so that any of them can be visited later. It uses no recursion and loads no class.
 *
 * <p>Offsets are {@linkplain ByteReader#keptOffset() kept offsets}. Objects are numbered in the
 * order in which they were passed; if that was the whole message, those numbers are their ids.
 */
public final class Outline {
  /** The types of one message, by number. */
  public interface TypeTable {
    int typeCount();

    StoredType storedType(int number);

    void addType(StoredType type);
  }

  public static final int NONE = -1;

  private static final int OBJECT_SIZE = 24;
  private static final int LEVEL_SIZE = 80;

  /** A value that is being passed. Without parts, it has only a number of values left. */
  private static final class Level {
    final @Nullable Level outer;
    final int depth;
    final int object;
    final @Nullable Parts parts;
    int valuesLeft;

    Level(@Nullable Level outer, int object, @Nullable Parts parts, int valuesLeft) {
      this.outer = outer;
      this.depth = outer == null ? 1 : outer.depth + 1;
      this.object = object;
      this.parts = parts;
      this.valuesLeft = valuesLeft;
    }

    boolean skipToNextValue(ByteReader in) {
      if (parts == null) {
        return valuesLeft-- > 0;
      }
      Parts.Next next = parts.next(in);
      while (next == Parts.Next.PRIMITIVES || next == Parts.Next.BYTES) {
        in.skip(parts.size());
        next = parts.next(in);
      }
      return next == Parts.Next.VALUE;
    }
  }

  private final TypeTable types;

  /** For each type that was defined here, its offset above its number; sorted. */
  private long[] definitions = new long[4];

  private int definitionCount;
  private int[] starts = new int[8];
  private int[] ends = new int[8];
  private int objectCount;
  private int deepest;

  public Outline(TypeTable types) {
    this.types = types;
  }

  /** Forgets all, for another message. */
  public void clear() {
    definitionCount = 0;
    objectCount = 0;
    deepest = 0;
  }

  public int objectCount() {
    return objectCount;
  }

  public int start(int object) {
    return starts[object];
  }

  public int end(int object) {
    return ends[object];
  }

  /** Returns the object whose tag is at this offset, or {@link #NONE}. */
  public int objectAt(int offset) {
    return Math.max(NONE, Arrays.binarySearch(starts, 0, objectCount, offset));
  }

  /** Passes over a value for the first time. */
  public void add(ByteReader in) {
    Level level = enter(in, null);
    while (level != null) {
      if (level.skipToNextValue(in)) {
        level = enter(in, level);
      } else {
        leave(in, level.object);
        level = level.outer;
      }
    }
  }

  /** Passes over a value that was added before. An object takes one step, whatever its size. */
  public void skipAgain(ByteReader in) {
    if (skipIfTrivial(in)) {
      return;
    }
    int object = objectAt(in.keptOffset());
    if (object != NONE) {
      in.seek(ends[object]);
    } else {
      // What takes no id holds nothing that does.
      add(in);
    }
  }

  /** Skips the next value if it is a scalar that takes no id, or a reference. */
  public static boolean skipIfTrivial(ByteReader in) {
    int tag = in.peekByte();
    if (tag >= Tags.SHARED_LATIN1 && tag != Tags.ABSENT) {
      return false;
    }
    in.readByte();
    if (tag != Tags.ABSENT) {
      Scalars.skip(in, tag);
    }
    return true;
  }

  /** Reads the type of a value that is neither a scalar nor a reference, tag included. */
  public StoredType readType(ByteReader in) {
    int tag = in.peekByte();
    if (tag == Tags.BUILTIN || (tag >= Tags.FIRST_BUILTIN && tag < Tags.FIRST_TYPE)) {
      in.readByte();
      return Builtin.numbered(tag == Tags.BUILTIN ? in.readByte() : tag - Tags.FIRST_BUILTIN);
    }
    return types.storedType(readTypeNumber(in));
  }

  /** Reads a type of the message, tag included, and defines it unless it was passed before. */
  public int readTypeNumber(ByteReader in) {
    int offset = in.keptOffset();
    int tag = in.readByte();
    if (tag == Tags.DEFINE) {
      int length = Definitions.readLength(in);
      int at = in.take(length);
      int known = typeNumberAt(offset);
      return known != NONE ? known : define(offset, ParsedDefinitions.parse(in, at, length));
    }
    if (tag == Tags.CONSTANT) {
      if (in.peekByte() == Tags.CONSTANT
          || !(types.storedType(readTypeNumber(in)) instanceof Definition type)
          || type.kind() != Definition.Kind.ENUM) {
        throw Definitions.malformed();
      }
      String name = Definitions.readName(in, in.readCount());
      in.charge(LEVEL_SIZE + name.length());
      int known = typeNumberAt(offset);
      return known != NONE ? known : define(offset, new StoredType.Constant(type, name));
    }
    return readKnownType(in, tag, types.typeCount());
  }

  /** Reads the rest of a reference to a type that the message has defined. */
  public static int readKnownType(ByteReader in, int tag, int typeCount) {
    int number = tag == Tags.TYPE ? in.readCount() : tag - Tags.FIRST_TYPE;
    if (number < 0 || number >= typeCount || (tag != Tags.TYPE && number >= Tags.TAGGED_TYPES)) {
      throw Scalars.unknownTag();
    }
    return number;
  }

  private int typeNumberAt(int offset) {
    int place = placeOf(offset);
    return place < definitionCount && definitions[place] >> Integer.SIZE == offset
        ? (int) definitions[place]
        : NONE;
  }

  private int placeOf(int offset) {
    int found = Arrays.binarySearch(definitions, 0, definitionCount, (long) offset << Integer.SIZE);
    return found < 0 ? ~found : found;
  }

  private int define(int offset, StoredType type) {
    int number = types.typeCount();
    // Only an enum's definition, which stands inside its first constant's, comes out of order.
    int place = placeOf(offset);
    if (definitionCount == definitions.length) {
      definitions = Arrays.copyOf(definitions, 2 * definitionCount);
    }
    if (place < definitionCount) {
      System.arraycopy(definitions, place, definitions, place + 1, definitionCount - place);
    }
    definitions[place] = (long) offset << Integer.SIZE | number;
    definitionCount++;
    types.addType(type);
    return number;
  }

  /** Starts on the next value, and returns the level that is then the innermost. */
  private @Nullable Level enter(ByteReader in, @Nullable Level outer) {
    if (skipIfTrivial(in)) {
      return outer;
    }
    int offset = in.keptOffset();
    if (Tags.isSharedString(in.peekByte())) {
      int object = addObject(in, offset);
      Scalars.skip(in, in.readByte());
      leave(in, object);
      return outer;
    }
    StoredType type = readType(in);
    int object = type.takesId() ? addObject(in, offset) : NONE;
    int values = Parts.skipToValues(type, in);
    if (values == 0) {
      leave(in, object);
      return outer;
    }
    Level level = new Level(outer, object, values < 0 ? new Parts(type) : null, values);
    if (level.depth > deepest) {
      deepest++;
      in.charge(LEVEL_SIZE);
    }
    return level;
  }

  private void leave(ByteReader in, int object) {
    if (object != NONE) {
      ends[object] = in.keptOffset();
    }
  }

  private int addObject(ByteReader in, int offset) {
    in.charge(OBJECT_SIZE);
    if (objectCount == starts.length) {
      starts = Arrays.copyOf(starts, 2 * objectCount);
      ends = Arrays.copyOf(ends, 2 * objectCount);
    }
    starts[objectCount] = offset;
    return objectCount++;
  }
}
