package dev.pannier.internal.engine.schema;

import dev.pannier.internal.engine.bytes.ByteReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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

  private record Level(Parts parts, int object) {}

  private final TypeTable types;
  private final Map<Integer, Integer> typeNumberAt = new HashMap<>();
  private int[] starts = new int[8];
  private int[] ends = new int[8];
  private int objectCount;
  private int deepest;

  public Outline(TypeTable types) {
    this.types = types;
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
    List<Level> levels = new ArrayList<>();
    enter(in, levels);
    while (!levels.isEmpty()) {
      Level level = levels.get(levels.size() - 1);
      switch (level.parts.next(in)) {
        case VALUE -> enter(in, levels);
        case PRIMITIVES, BYTES -> in.skip(level.parts.size());
        case DONE -> {
          levels.remove(levels.size() - 1);
          if (level.object != NONE) {
            ends[level.object] = in.keptOffset();
          }
        }
      }
    }
  }

  /** Passes over a value that was added before. An object takes one step, whatever its size. */
  public void skipAgain(ByteReader in) {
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
      Integer known = typeNumberAt.get(offset);
      return known != null ? known : define(offset, ParsedDefinitions.parse(in, at, length));
    }
    if (tag == Tags.CONSTANT) {
      if (in.peekByte() == Tags.CONSTANT
          || !(types.storedType(readTypeNumber(in)) instanceof Definition type)
          || type.kind() != Definition.Kind.ENUM) {
        throw Definitions.malformed();
      }
      String name = Definitions.readName(in, in.readCount());
      in.charge(LEVEL_SIZE + name.length());
      Integer known = typeNumberAt.get(offset);
      return known != null ? known : define(offset, new StoredType.Constant(type, name));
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

  private int define(int offset, StoredType type) {
    int number = types.typeCount();
    typeNumberAt.put(offset, number);
    types.addType(type);
    return number;
  }

  private void enter(ByteReader in, List<Level> levels) {
    if (skipIfTrivial(in)) {
      return;
    }
    int offset = in.keptOffset();
    if (Tags.isSharedString(in.peekByte())) {
      int object = addObject(in, offset);
      Scalars.skip(in, in.readByte());
      ends[object] = in.keptOffset();
      return;
    }
    StoredType type = readType(in);
    levels.add(new Level(new Parts(type), type.takesId() ? addObject(in, offset) : NONE));
    if (levels.size() > deepest) {
      deepest++;
      in.charge(LEVEL_SIZE);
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
