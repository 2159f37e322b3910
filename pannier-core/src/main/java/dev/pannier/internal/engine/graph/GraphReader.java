package dev.pannier.internal.engine.graph;

import dev.pannier.ReadListener;
import dev.pannier.internal.Settings;
import dev.pannier.internal.engine.bytes.ByteReader;
import dev.pannier.internal.engine.bytes.Scratch;
import dev.pannier.internal.engine.schema.Definitions;
import dev.pannier.internal.engine.schema.Outline;
import dev.pannier.internal.engine.schema.Scalars;
import dev.pannier.internal.engine.schema.Tags;
import dev.pannier.internal.guard.Call;
import dev.pannier.internal.guard.LimitErrors;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of one read.
 *
 * <p>Every object takes the next id before anything inside it is read. Most exist from then on. A
 * late one, such as a record, holds its id with nothing in it until it is {@linkplain #built
 * built}.
 */
public final class GraphReader extends ByteReader {
  private static final int[] NO_IDS = {};

  private static final byte[] NO_BYTES = {};
  private static final int MAX_KEPT_OBJECTS = 1024;

  /** As a reader like any other, the long way is not inlined into the short one. */
  private static final TypeReader OTHER =
      new TypeReader() {
        @Override
        public @Nullable Object read(GraphReader in) {
          return in.otherReader().read(in);
        }
      };

  private final MessageTypes types;
  private final Scratch scratch;
  private Call call;

  private @Nullable Object[] objects = new Object[2 * ObjectArrays.FEW];
  private int objectCount;

  /** The ids of the objects that are being read, outermost first. */
  private int[] open = NO_IDS;

  private int depth;
  private int nesting;
  private int cycleRoot = Cycles.NO_ROOT;
  private @Nullable Cycles cycles;
  private @Nullable SkippedValues skipped;
  private @Nullable SkippedValues idleSkipped;
  private @Nullable Rare rare;
  private boolean inUse;
  private boolean plainRoot;

  /** Belongs to the hooks, which keep their state here for the length of the message. */
  public @Nullable Object hookState;

  /** What few messages need, kept apart so that the others do not allocate room for it. */
  private static final class Rare {
    @Nullable FailurePath path;

    final List<OpenArgument> openArguments = new ArrayList<>();
  }

  /** A collection that was still filling when the late object {@code holder} received it. */
  private record OpenArgument(int holder, Object collection) {}

  public GraphReader(TypeReaders readers, Call call, Scratch scratch) {
    super(NO_BYTES, 0, 0, call.limits());
    this.scratch = scratch;
    this.types = new MessageTypes(this, readers);
    this.call = call;
  }

  /** Returns a reader that is ready for {@link #restart}: the last one, if that was kept. */
  public static GraphReader obtain(
      TypeReaders readers,
      Settings settings,
      ClassLoader loader,
      Class<?> expectedType,
      @Nullable ReadListener listener,
      Scratch scratch) {
    GraphReader in = (GraphReader) scratch.idleReader;
    if (in == null || in.inUse) {
      in = new GraphReader(readers, new Call(settings, loader, expectedType, listener), scratch);
      scratch.idleReader = in;
    } else {
      Call call = in.call.next(settings, loader, expectedType, listener);
      if (call != in.call || !in.types.isOf(readers)) {
        if (loader != in.call.classLoader() || !in.types.isOf(readers)) {
          in.types.switchTo(readers);
        }
        in.call = call;
        in.limits = call.limits();
      }
    }
    in.inUse = true;
    return in;
  }

  /** Call after success. Only a reader that met nothing unusual serves again. */
  public void finish() {
    if (rare != null || objects.length > MAX_KEPT_OBJECTS || (depth | nesting) != 0) {
      ObjectArrays.abandon(objects);
      scratch.idleReader = null;
      return;
    }
    if (skipped != null) {
      idleSkipped = skipped.clear() ? skipped : null;
      skipped = null;
      types.guessAgain();
    }
    ObjectArrays.clear(objects, objectCount);
    objectCount = 0;
    types.endMessage();
    cycles = null;
    hookState = null;
    release();
    inUse = false;
  }

  public MessageTypes types() {
    return types;
  }

  public Scratch scratch() {
    return scratch;
  }

  /**
   * Returns true if the root is known not to be {@code PostInitializable}. Asking the root itself
   * costs as much as reading a small object, on JDK 17.
   */
  public boolean isRootPlain() {
    return plainRoot;
  }

  public Call call() {
    return call;
  }

  public @Nullable Object readRoot() {
    TypeReader reader = null;
    try {
      if (peekByte() == Tags.ROOT_CLASS) {
        readByte();
        types.originalRootClass = Definitions.readName(this, readCount());
      }
      reader = nextReader();
      if (call.expectedType() != Object.class && reader instanceof BuiltinReader builtin) {
        RootCheck.check(call, builtin);
      }
      Object root = reader.read(this);
      checkNothingFollows();
      plainRoot =
          root == null
              || (reader instanceof DefinedReader defined
                  ? root.getClass() == defined.type() && !defined.postInitializable
                  : root.getClass().getClassLoader() == null);
      return root;
    } catch (RuntimeException e) {
      throw FailurePath.of(rare().path, e).finish(rootName(reader));
    }
  }

  private @Nullable String rootName(@Nullable TypeReader reader) {
    if (types.originalRootClass != null) {
      return types.originalRootClass;
    }
    if (reader instanceof DefinedReader defined) {
      return defined.type().getTypeName();
    }
    return reader instanceof BuiltinReader builtin && !builtin.type().className().startsWith("[")
        ? builtin.type().className()
        : null;
  }

  @Override
  protected char[] charsFor(int length) {
    return scratch.chars();
  }

  /** Adds a step to the path of a failure that is unwinding, and returns what to throw. */
  public RuntimeException trace(RuntimeException failure, String step) {
    FailurePath path = FailurePath.of(rare().path, failure);
    rare().path = path;
    return path.add(step);
  }

  // Values

  /** Reads a tag, and returns the reader for what follows it. */
  public TypeReader nextReader() {
    TypeReader reader = likelyReader();
    return reader != null ? reader : otherReader();
  }

  /** Like {@link #nextReader}, but reads nothing and returns null unless the tag says it all. */
  public @Nullable TypeReader likelyReader() {
    return taken(types.likelyReader(glance()));
  }

  /** The same, for the types that the message has defined. */
  public @Nullable TypeReader likelyType() {
    return taken(types.likelyType(glance()));
  }

  private @Nullable TypeReader taken(@Nullable TypeReader reader) {
    if (reader != null) {
      step();
    }
    return reader;
  }

  public TypeReader otherReader() {
    TypeReader special =
        skipped != null && skipped.needsToSee(glance())
            ? skipped.nextReader()
            : types.repeatedDefinition();
    return special != null ? special : types.readTag();
  }

  /** Reads a value, which may be {@link Pending}. */
  public @Nullable Object readValue() {
    String text = readIfShortLatin1();
    if (text != null) {
      return text;
    }
    TypeReader reader = likelyReader();
    return (reader != null ? reader : OTHER).read(this);
  }

  /**
   * Like {@link #readValue}, where a string that takes an id, or came before, is the most likely.
   */
  public @Nullable Object readLikelyRepeated() {
    int tag = glance();
    if ((tag != Tags.REFERENCE_8 && tag != Tags.SHARED_LATIN1) || skipped != null) {
      return readValue();
    }
    step();
    if (tag == Tags.SHARED_LATIN1) {
      String text = readLatin1(readCount());
      register(text);
      return text;
    }
    int id = Scalars.readId(this, Tags.REFERENCE_8, objectCount);
    return objects[id] instanceof String text ? text : objectFor(id);
  }

  /** Reads a value for a holder that could not be patched later. */
  public @Nullable Object readBuilt() {
    return requireBuilt(readValue());
  }

  public static @Nullable Object requireBuilt(@Nullable Object value) {
    if (value instanceof Pending) {
      throw Pending.refusal();
    }
    return value;
  }

  /** Passes over a value. The objects in it are built only if something else refers to them. */
  public void skipValue() {
    if (!Outline.skipIfTrivial(this)) {
      if (skipped == null) {
        skipped = idleSkipped != null ? idleSkipped : new SkippedValues(this, types);
        types.limitGuesses(false);
      }
      skipped.skip();
    }
  }

  /** The same, for a field that the class no longer has. */
  public void skipField() {
    skipValue();
    if (skipped != null) {
      skipped.holdsFields = true;
    }
  }

  // References

  public int nextId() {
    return objectCount;
  }

  /** Gives an object the next id. For a late object, pass null or a placeholder. */
  public int register(@Nullable Object object) {
    int id = objectCount;
    if (id == objects.length) {
      growObjects();
    }
    objects[id] = object;
    objectCount = id + 1;
    return id;
  }

  private void growObjects() {
    int size = objectCount < 1 << 13 ? 4 * objectCount : objectCount + objectCount / 2;
    charge(4L * (size - objectCount));
    objects = ObjectArrays.grow(objects, size);
  }

  /** Returns what a late object's id holds: a placeholder or null, unless it was built early. */
  public @Nullable Object registered(int id) {
    return objects[id];
  }

  /** Puts a late or resolved object under its id, and patches the pointers that waited for it. */
  public void built(int id, @Nullable Object object) {
    Object before = objects[id];
    objects[id] = object == null ? Placeholder.NULL : object;
    if (before instanceof Pending pending) {
      pending.resolve(object);
    }
  }

  @Nullable Object objectFor(int id) {
    Object object = objects[id];
    if (object instanceof String) {
      return object;
    }
    if (cycles == null || !cycles.extend(id, objectCount)) {
      noteReference(id);
    }
    if (object == null || object instanceof Placeholder) {
      object = standIn(id);
    }
    if (nesting > 0 && cycleRoot != Cycles.NO_ROOT) {
      noteArgument(id, object);
    }
    return object;
  }

  private void noteReference(int id) {
    boolean isOpen = Depth.indexOf(open, depth, id) >= 0;
    if (isOpen || cycleRoot != Cycles.NO_ROOT) {
      cycles().reach(id, isOpen, objectCount);
      cycleRoot = cycles().innermostRoot();
    }
  }

  private void noteArgument(int id, @Nullable Object object) {
    int holder = open[depth - 1];
    if ((objects[holder] == null || objects[holder] instanceof Pending)
        && object != null
        && GraphWriter.isContainer(object)
        && Depth.indexOf(open, depth, id) >= 0) {
      rare().openArguments.add(new OpenArgument(holder, object));
    }
  }

  /** Returns the collections that were still filling when this late object received them. */
  public List<Object> openArguments(int id) {
    if (rare == null) {
      return List.of();
    }
    List<OpenArgument> noted = rare.openArguments;
    List<Object> collections = new ArrayList<>();
    while (!noted.isEmpty() && noted.get(noted.size() - 1).holder >= id) {
      OpenArgument argument = noted.remove(noted.size() - 1);
      if (argument.holder == id) {
        collections.add(argument.collection);
      }
    }
    return collections;
  }

  /** Returns what to use for a reference to an id that holds no object. */
  private @Nullable Object standIn(int id) {
    if (objects[id] == Placeholder.NULL) {
      return null;
    }
    // Wrap from the inside out, as far as possible.
    ArrayDeque<Integer> wrappers = new ArrayDeque<>();
    int content = id;
    while (objects[content] instanceof Placeholder.Wrapper wrapper
        && content + wrapper.contentDistance() < objectCount) {
      wrappers.push(content);
      content += wrapper.contentDistance();
    }
    for (int outer : wrappers) {
      Object inner = objects[content];
      if (inner == null || inner instanceof Placeholder) {
        break;
      }
      Object wrapped = ((Placeholder.Wrapper) objects[outer]).wrapEarly(inner);
      if (wrapped != null) {
        objects[outer] = wrapped;
      }
      content = outer;
    }
    if (objects[id] == null || objects[id] instanceof Placeholder.Wrapper) {
      objects[id] = new Pending(cycles());
    }
    return objects[id];
  }

  // Depth

  public boolean isDeep() {
    return depth + Depth.NESTING_WEIGHT * nesting >= Depth.RECURSION;
  }

  /** Registers an object that holds other values, and opens it until {@link #leave}. */
  public int enter(@Nullable Object object) {
    int id = register(object);
    if (depth == open.length) {
      charge(64L * depth);
      open = Arrays.copyOf(open, Math.max(4, 2 * depth));
    }
    open[depth++] = id;
    return id;
  }

  public void leave(int id) {
    depth--;
    if (id == cycleRoot) {
      cycles().close();
      cycleRoot = cycles().innermostRoot();
    }
  }

  /** Counts a level that always uses the stack. */
  public void nest() {
    if (++nesting > limits.maxDepth()) {
      throw LimitErrors.depth(limits);
    }
  }

  public void unnest() {
    nesting--;
  }

  /** Counts a level of a class with hooks. */
  public void nestHook() {
    if (limits.maxDepth() < Depth.DEFAULT_LIMIT) {
      nest();
    }
  }

  public void unnestHook() {
    if (limits.maxDepth() < Depth.DEFAULT_LIMIT) {
      unnest();
    }
  }

  // Cycles

  /** Returns whether the innermost open object reaches one that is still being read. */
  public boolean isInCycle(int id) {
    return cycles != null && cycles.contains(id);
  }

  /** Keeps a collection that {@link #isInCycle} until that cycle closes. */
  public void awaitCycle(Rehash collection) {
    cycles().await(collection);
  }

  /**
   * Returns whether this object, just complete, is in a cycle that may have been entered at another
   * point than its writer foresaw: through an object from a skipped field.
   */
  public boolean isInUnforeseenCycle(int id) {
    return skipped != null && skipped.hasTurnedCycle() && isInCycle(id);
  }

  /** Returns whether a hook of this object may have seen a collection that lacked members. */
  public boolean sawShortCollection(int id) {
    return cycles().holdsShortCollection(id);
  }

  /** Call before code that hashes or compares members which may be part of an open cycle. */
  public void beforeHashing() {
    if (cycles != null) {
      cycles.fillProvisionally();
    }
  }

  /** Call before the constructor, hook or codec of the object with this id gets what was read. */
  public void beforeUserCode(int id, boolean fieldsJustSet) {
    if (cycles != null) {
      cycles.beforeUserCode(id, fieldsJustSet);
    }
  }

  private Cycles cycles() {
    if (cycles == null) {
      cycles = new Cycles(call);
    }
    return cycles;
  }

  private Rare rare() {
    if (rare == null) {
      rare = new Rare();
    }
    return rare;
  }
}
