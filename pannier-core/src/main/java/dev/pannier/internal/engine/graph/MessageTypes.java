package dev.pannier.internal.engine.graph;

import dev.pannier.internal.engine.schema.Builtin;
import dev.pannier.internal.engine.schema.Definition;
import dev.pannier.internal.engine.schema.Definitions;
import dev.pannier.internal.engine.schema.Outline;
import dev.pannier.internal.engine.schema.StoredType;
import dev.pannier.internal.engine.schema.Tags;
import dev.pannier.internal.guard.LimitErrors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The types of the message that is being read: from a tag, or a definition, to its reader. */
public final class MessageTypes implements Outline.TypeTable {
  private static final @Nullable TypeReader[] NO_READERS = new TypeReader[Tags.FIRST_TYPE];

  private final GraphReader in;
  private TypeReaders readers;
  private @Nullable TypeReader[] byTag;
  private DefinedReader[] types = new DefinedReader[8];
  private int typeCount;

  /** How many types {@link #likelyType} may return. */
  private int likelyTypes;

  /** Like {@link #types}, these serve the next message with the same loader. */
  private @Nullable Map<String, Class<?>> namedClasses;

  private int newReaders;
  private @Nullable Set<List<Class<?>>> proxyClasses;

  /** The class that the root had before it was replaced, if it was. */
  @Nullable String originalRootClass;

  MessageTypes(GraphReader in, TypeReaders readers) {
    this.in = in;
    this.readers = readers;
    this.byTag = readers.byTag;
  }

  boolean isOf(TypeReaders readers) {
    return this.readers == readers;
  }

  /** Forgets what earlier messages left, for another serializer or loader. */
  void switchTo(TypeReaders readers) {
    this.readers = readers;
    byTag = readers.byTag;
    Arrays.fill(types, null);
    namedClasses = null;
  }

  void endMessage() {
    typeCount = 0;
    likelyTypes = 0;
    newReaders = 0;
    proxyClasses = null;
    originalRootClass = null;
  }

  /**
   * After a skip, a reference's id needs translating. In a replay, any value may have been built.
   */
  void limitGuesses(boolean replaying) {
    byTag = replaying ? NO_READERS : readers.byTagButReferences;
    likelyTypes = replaying ? 0 : Math.min(typeCount, Tags.TAGGED_TYPES);
  }

  void guessAgain() {
    byTag = readers.byTag;
  }

  /** Returns the reader for a tag that needs no more bytes and no more work, or else null. */
  @Nullable TypeReader likelyReader(int tag) {
    return tag < Tags.FIRST_TYPE ? byTag[tag] : likelyType(tag);
  }

  /** The same, for the types that the message has defined. */
  @Nullable TypeReader likelyType(int tag) {
    int number = tag - Tags.FIRST_TYPE;
    return number < 0 || number >= likelyTypes ? null : types[number];
  }

  /** Reads any tag, with the definition that it may start. */
  TypeReader readTag() {
    int tag = in.readByte();
    if (tag == Tags.DEFINE) {
      return define();
    }
    TypeReader reader = tag < Tags.FIRST_TYPE ? readers.byTag[tag] : null;
    return reader != null ? reader : uncommonReader(tag);
  }

  private TypeReader uncommonReader(int tag) {
    if (tag == Tags.CONSTANT) {
      DefinedReader enumType = repeatedDefinition();
      if (enumType == null) {
        int next = in.readByte();
        enumType =
            next == Tags.DEFINE ? define() : types[Outline.readKnownType(in, next, typeCount)];
      }
      DefinedReader constant = enumType.readConstant(in);
      add(constant);
      return constant;
    }
    if (tag == Tags.BUILTIN || (tag >= Tags.FIRST_BUILTIN && tag < Tags.FIRST_TYPE)) {
      return readers.builtin(
          Builtin.numbered(tag == Tags.BUILTIN ? in.readByte() : tag - Tags.FIRST_BUILTIN));
    }
    return types[Outline.readKnownType(in, tag, typeCount)];
  }

  /**
   * Messages tend to be like the one before, whose types are still in the table. If the next bytes
   * are the definition that had the next number then, this reads them; otherwise it returns null.
   */
  @Nullable DefinedReader repeatedDefinition() {
    DefinedReader last = typeCount < types.length ? types[typeCount] : null;
    if (last == null || !in.skipIfNext(last.definition)) {
      return null;
    }
    checkDefined(last);
    countType();
    return last;
  }

  private DefinedReader define() {
    int length = Definitions.readLength(in);
    DefinedReader reader = readers.forBytes(in, in.take(length), length);
    checkDefined(reader);
    add(reader);
    return reader;
  }

  private void checkDefined(DefinedReader reader) {
    if (in.call().expectedType() != Object.class) {
      checkIfRoot(reader.storedType(), reader.type());
    }
    reportSkippedFields(reader);
  }

  /** Checks a class against the expected type, if it is the root's. */
  public void checkIfRoot(StoredType stored, Class<?> type) {
    String original = originalRootClass;
    if (typeCount == 0 && in.nextId() == (original == null ? 0 : 1)) {
      if (stored instanceof Definition definition && definition.kind() == Definition.Kind.CODEC) {
        RootCheck.checkFamily(in.call(), type);
      } else {
        RootCheck.check(in.call(), type, original);
      }
    }
  }

  private void reportSkippedFields(DefinedReader reader) {
    if (in.call().listener() != null) {
      for (String field : reader.skippedFields()) {
        in.call().fieldSkipped(reader.type(), field);
      }
    }
  }

  private void add(DefinedReader reader) {
    if (typeCount == types.length) {
      in.charge(4L * typeCount);
      types = Arrays.copyOf(types, 2 * typeCount);
    }
    types[typeCount] = reader;
    countType();
  }

  private void countType() {
    if (++typeCount <= Tags.TAGGED_TYPES && byTag != NO_READERS) {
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
    DefinedReader reader = readers.forDefinition(in, definition);
    if (stored instanceof StoredType.Constant constant) {
      reader = reader.constant(in, constant.name());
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
      type = resolver.resolve(in, name);
      namedClasses.put(name, type);
    }
    return type;
  }

  /** Counts a reader that is about to be generated for a changed class. */
  public void chargeNewReader() {
    if (++newReaders > in.call().limits().maxNewReaders()) {
      throw LimitErrors.newReaders(in.call().limits());
    }
  }

  /** Counts a proxy's class like a new reader, since the JDK generates one for each kind. */
  public void chargeProxyClass(List<Class<?>> interfaces) {
    if (proxyClasses == null) {
      proxyClasses = new HashSet<>();
    }
    if (proxyClasses.add(interfaces)) {
      chargeNewReader();
    }
  }
}
