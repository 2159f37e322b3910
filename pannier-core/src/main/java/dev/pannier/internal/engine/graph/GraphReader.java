package dev.pannier.internal.engine.graph;

import dev.pannier.ReadListener;
import dev.pannier.internal.Settings;
import dev.pannier.internal.engine.bytes.ByteReader;
import dev.pannier.internal.engine.bytes.Scratch;
import dev.pannier.internal.engine.schema.Builtin;
import dev.pannier.internal.engine.schema.Definition;
import dev.pannier.internal.engine.schema.Definitions;
import dev.pannier.internal.engine.schema.Outline;
import dev.pannier.internal.engine.schema.Scalars;
import dev.pannier.internal.engine.schema.StoredType;
import dev.pannier.internal.engine.schema.Tags;
import dev.pannier.internal.guard.Call;
import dev.pannier.internal.guard.LimitErrors;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The state of one read.
 *
 * <p>Every object takes the next id before anything inside it is read. Most exist from then on. A
 * late one, such as a record, holds its id with nothing in it until it is {@linkplain #built
 * built}.
 */
public final class GraphReader extends ByteReader implements Outline.TypeTable {
  private static final int[] NO_IDS = {};
  private static final @Nullable TypeReader[] NO_READERS = new TypeReader[Tags.FIRST_TYPE];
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

  private TypeReaders readers;
  private @Nullable TypeReader[] byTag;
  private final Scratch scratch;
  private Call call;

  private @Nullable Object[] objects = new Object[2 * ObjectArrays.FEW];
  private int objectCount;
  private DefinedReader[] types = new DefinedReader[8];
  private int typeCount;

  /** How many types {@link #likelyReader} may return. */
  private int likelyTypes;

  /** The ids of the objects that are being read, outermost first. */
  private int[] open = NO_IDS;

  private int depth;
  private int nesting;
  private int cycleRoot = Cycles.NO_ROOT;
  private @Nullable Cycles cycles;
  private @Nullable SkippedValues skipped;
  private @Nullable Rare rare;
  private boolean inUse;
  private boolean plainRoot;
  private @Nullable String originalRootClass;
  private int reuses;

  /** Like {@link #types}, these serve the next message with the same loader. */
  private @Nullable Map<String, Class<?>> namedClasses;

  /** Belongs to the hooks, which keep their state here for the length of the message. */
  public @Nullable Object hookState;

  /** What few messages need, kept apart so that the others do not allocate room for it. */
  private static final class Rare {
    @Nullable FailurePath path;

    int newReaders;
    final Set<List<Class<?>>> proxyClasses = new HashSet<>();
    final List<OpenArgument> openArguments = new ArrayList<>();
  }

  /** A collection that was still filling when the late object {@code holder} received it. */
  private record OpenArgument(int holder, Object collection) {}

  public GraphReader(TypeReaders readers, Call call, Scratch scratch) {
    super(NO_BYTES, 0, 0, call.limits());
    this.scratch = scratch;
    this.readers = readers;
    this.byTag = readers.byTag;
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
      if (call != in.call || readers != in.readers) {
        if (readers != in.readers || loader != in.call.classLoader()) {
          Arrays.fill(in.types, null);
          in.namedClasses = null;
        }
        in.call = call;
        in.readers = readers;
        in.byTag = readers.byTag;
        in.limits = call.limits();
      }
    }
    in.inUse = true;
    return in;
  }

  /** Call after success. Only a reader that met nothing unusual serves again. */
  public void finish() {
    if (rare != null
        || skipped != null
        || objects.length > MAX_KEPT_OBJECTS
        || ++reuses >= Scratch.MAX_REUSES) {
      ObjectArrays.abandon(objects);
      scratch.idleReader = null;
      return;
    }
    ObjectArrays.clear(objects, objectCount);
    objectCount = 0;
    typeCount = 0;
    likelyTypes = 0;
    cycles = null;
    hookState = null;
    originalRootClass = null;
    release();
    inUse = false;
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
        originalRootClass = Definitions.readName(this, readCount());
      }
      reader = nextReader();
      if (call.expectedType() != Object.class && reader instanceof BuiltinReader builtin) {
        RootCheck.check(call, builtin.type());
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
    if (originalRootClass != null) {
      return originalRootClass;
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
    int tag = glance();
    if (tag >= Tags.FIRST_TYPE) {
      return likelyType();
    }
    TypeReader reader = byTag[tag];
    if (reader != null) {
      step();
    }
    return reader;
  }

  /** The same, for the types that the message has defined. */
  public @Nullable TypeReader likelyType() {
    int number = glance() - Tags.FIRST_TYPE;
    if (number < 0 || number >= likelyTypes) {
      return null;
    }
    step();
    return types[number];
  }

  public TypeReader otherReader() {
    if (skipped != null) {
      return nextReaderAfterSkips(skipped);
    }
    DefinedReader repeated = repeatedDefinition();
    return repeated != null ? repeated : readerFor(readByte());
  }

  private TypeReader nextReaderAfterSkips(SkippedValues skipped) {
    TypeReader special = skipped.nextReader();
    return special != null ? special : readerFor(readByte());
  }

  private TypeReader readerFor(int tag) {
    if (tag == Tags.DEFINE) {
      return define();
    }
    TypeReader reader = tag < Tags.FIRST_TYPE ? readers.byTag[tag] : null;
    return reader != null ? reader : uncommonReader(tag);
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
        skipped = new SkippedValues(this, this);
        byTag = NO_READERS;
        likelyTypes = 0;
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

  // Types

  private TypeReader uncommonReader(int tag) {
    if (tag == Tags.CONSTANT) {
      DefinedReader enumType = repeatedDefinition();
      if (enumType == null) {
        int next = readByte();
        enumType =
            next == Tags.DEFINE ? define() : types[Outline.readKnownType(this, next, typeCount)];
      }
      DefinedReader constant = enumType.readConstant(this);
      add(constant);
      return constant;
    }
    if (tag == Tags.BUILTIN || (tag >= Tags.FIRST_BUILTIN && tag < Tags.FIRST_TYPE)) {
      return readers.builtin(
          Builtin.numbered(tag == Tags.BUILTIN ? readByte() : tag - Tags.FIRST_BUILTIN));
    }
    return types[Outline.readKnownType(this, tag, typeCount)];
  }

  /**
   * Messages tend to be like the one before, whose types are still in the table. If the next bytes
   * are the definition that had the next number then, this reads them; otherwise it returns null.
   */
  private @Nullable DefinedReader repeatedDefinition() {
    DefinedReader last = typeCount < types.length ? types[typeCount] : null;
    if (last == null || !skipIfNext(last.definition)) {
      return null;
    }
    checkDefined(last);
    countType();
    return last;
  }

  private DefinedReader define() {
    int length = Definitions.readLength(this);
    DefinedReader reader = readers.forBytes(this, take(length), length);
    checkDefined(reader);
    add(reader);
    return reader;
  }

  private void checkDefined(DefinedReader reader) {
    if (call.expectedType() != Object.class) {
      checkIfRoot(reader.storedType(), reader.type());
    }
    reportSkippedFields(reader);
  }

  /** Checks a class against the expected type, if it is the root's. */
  public void checkIfRoot(StoredType stored, Class<?> type) {
    String original = originalRootClass;
    if (typeCount == 0 && objectCount == (original == null ? 0 : 1)) {
      if (stored instanceof Definition definition && definition.kind() == Definition.Kind.CODEC) {
        RootCheck.checkFamily(call, type);
      } else {
        RootCheck.check(call, type, original);
      }
    }
  }

  private void reportSkippedFields(DefinedReader reader) {
    if (call.listener() != null) {
      for (String field : reader.skippedFields()) {
        call.fieldSkipped(reader.type(), field);
      }
    }
  }

  private void add(DefinedReader reader) {
    if (typeCount == types.length) {
      charge(4L * typeCount);
      types = Arrays.copyOf(types, 2 * typeCount);
    }
    types[typeCount] = reader;
    countType();
  }

  private void countType() {
    if (++typeCount <= Tags.TAGGED_TYPES && skipped == null) {
      likelyTypes = typeCount;
    }
  }

  DefinedReader type(int number) {
    return types[number];
  }

  @Override
  public int typeCount() {
    return typeCount;
  }

  @Override
  public StoredType storedType(int number) {
    return types[number].storedType();
  }

  @Override
  public void addType(StoredType type) {
    add(new SkippedType(type, typeCount));
  }

  /** Loads the class of a type that was defined inside a skipped value. */
  DefinedReader resolve(StoredType stored, int number) {
    Definition definition =
        stored instanceof StoredType.Constant constant ? constant.type() : (Definition) stored;
    DefinedReader reader = readers.forDefinition(this, definition);
    if (stored instanceof StoredType.Constant constant) {
      reader = reader.constant(this, constant.name());
    }
    reportSkippedFields(reader);
    types[number] = reader;
    return reader;
  }

  /** Returns the classes that the message has used so far. */
  public List<Class<?>> classesSoFar() {
    List<Class<?>> classes = new ArrayList<>();
    for (int i = 0; i < typeCount; i++) {
      classes.add(types[i].type());
    }
    return classes;
  }

  /** Returns the class for a stored name that is held as a value. */
  public Class<?> classNamed(String name, ClassResolver resolver) {
    if (namedClasses == null) {
      namedClasses = new HashMap<>();
    }
    Class<?> type = namedClasses.get(name);
    if (type == null) {
      type = resolver.resolve(this, name);
      namedClasses.put(name, type);
    }
    return type;
  }

  /** Counts a reader that is about to be generated for a changed class. */
  public void chargeNewReader() {
    if (++rare().newReaders > limits.maxNewReaders()) {
      throw LimitErrors.newReaders(limits);
    }
  }

  /** Counts a proxy's class like a new reader, since the JDK generates one for each kind. */
  public void chargeProxyClass(List<Class<?>> interfaces) {
    if (rare().proxyClasses.add(interfaces)) {
      chargeNewReader();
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
