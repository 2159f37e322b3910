package dev.pannier.internal.javaformat;

import static java.io.ObjectStreamConstants.SC_BLOCK_DATA;
import static java.io.ObjectStreamConstants.SC_EXTERNALIZABLE;
import static java.io.ObjectStreamConstants.TC_ARRAY;
import static java.io.ObjectStreamConstants.TC_CLASS;
import static java.io.ObjectStreamConstants.TC_CLASSDESC;
import static java.io.ObjectStreamConstants.TC_ENDBLOCKDATA;
import static java.io.ObjectStreamConstants.TC_ENUM;
import static java.io.ObjectStreamConstants.TC_EXCEPTION;
import static java.io.ObjectStreamConstants.TC_LONGSTRING;
import static java.io.ObjectStreamConstants.TC_NULL;
import static java.io.ObjectStreamConstants.TC_OBJECT;
import static java.io.ObjectStreamConstants.TC_PROXYCLASSDESC;
import static java.io.ObjectStreamConstants.TC_REFERENCE;
import static java.io.ObjectStreamConstants.TC_STRING;
import static java.io.ObjectStreamConstants.baseWireHandle;

import dev.pannier.UnreadableFormatException;
import dev.pannier.internal.guard.Call;
import dev.pannier.internal.guard.Damage;
import dev.pannier.internal.guard.LimitErrors;
import java.io.ObjectStreamField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Follows an {@code ObjectInputStream} step by step, to spend the budgets before it does the work.
 *
 * <p>The stream's callbacks are not enough: none shows the object that a back-reference stands for,
 * and that is what a hashing attack is made of. So this class keeps a copy of the stream's handle
 * table and of its stack of open values. It parses nothing on its own, which would need the hooks
 * to follow the grammar. It is told three things:
 *
 * <ul>
 *   <li>each type code, since the stream fetches those, and outside a descriptor only those, one
 *       byte at a time;
 *   <li>each call of the filter, which gives the depth and every length about to be allocated;
 *   <li>each finished value, from {@code resolveObject}.
 * </ul>
 *
 * <p>A value ends without a word if it depends on a missing class, or if a hook caught its failure.
 * The next depth that is told, or else the thread's stack, shows that it has.
 */
final class StreamMirror {
  private static final int MAX_SUPERCLASSES = 128;
  private static final int NO_REFERENCE = -1;

  /** The stream's tables for one handle, and the copy here. */
  private static final int BYTES_PER_HANDLE = 16;

  private static final int BYTES_PER_STRING = 40;
  private static final int BYTES_PER_DESCRIPTOR = 512;
  private static final int BYTES_PER_FIELD = 128;

  /** A collection's table may have this many slots for each byte of its members. */
  private static final int SLOTS_PER_BYTE = 8;

  private static final int FREE_WALK_DEPTH = 32;
  private static final int STEPS_PER_WALKED_LEVEL = 256;

  private enum Place {
    /** Among the fields and hook data of the innermost open value. */
    VALUES,
    /** Where a class descriptor, a reference to one, or null must come. */
    DESCRIPTOR,
    /** Within a descriptor's name and fields. */
    FIELDS,
    /** Within what {@code annotateClass} added. */
    ANNOTATION
  }

  private final Lookahead input;
  private final Call call;
  private final List<@Nullable Object> handles = new ArrayList<>();

  /** The new descriptors of one class and its superclasses, while they are read. */
  private final List<StoredClass> chain = new ArrayList<>();

  private Place place = Place.VALUES;
  private @Nullable OpenValue open;
  private int reference = NO_REFERENCE;
  private boolean stringPending;
  private int descriptorHandle;
  private boolean flagsPending;
  private int sharedTypeNames;

  /** Values with a handle below this may have ended without a word. 0 until a class is missing. */
  private int doubtfulBelow;

  StreamMirror(Lookahead input, Call call) {
    this.input = input;
    this.call = call;
  }

  /** Returns whether the descriptor being read is the root's own. */
  boolean atRootClass() {
    return chain.isEmpty() && open != null && open.parent == null && open.code != TC_CLASSDESC;
  }

  /** Returns the type code of the innermost open value. */
  int openCode() {
    return open == null ? TC_NULL : open.code;
  }

  /** Returns the class that the descriptors being read began with. */
  @Nullable Class<?> describedClass() {
    return chain.get(0).type;
  }

  void singleByte(int code) {
    if (place == Place.FIELDS) {
      if (flagsPending && (code & (SC_EXTERNALIZABLE | SC_BLOCK_DATA)) == SC_EXTERNALIZABLE) {
        throw unsupported("Externalizable data in the protocol of Java 1.1");
      }
      flagsPending = false;
      return;
    }
    switch (code) {
      case TC_OBJECT, TC_ARRAY, TC_ENUM, TC_CLASS -> begin(code);
      case TC_CLASSDESC, TC_PROXYCLASSDESC -> {
        if (place != Place.DESCRIPTOR) {
          begin(TC_CLASSDESC);
        }
        descriptorHandle = addHandle(null, BYTES_PER_DESCRIPTOR);
        place = Place.FIELDS;
        flagsPending = code == TC_CLASSDESC;
        sharedTypeNames = 0;
      }
      case TC_STRING, TC_LONGSTRING -> beginString(input.peek(code == TC_STRING ? 2 : 8));
      case TC_REFERENCE -> reference = Math.max(0, (int) input.peek(4) - baseWireHandle);
      case TC_NULL -> found(null);
      case TC_ENDBLOCKDATA -> {
        if (place == Place.ANNOTATION) {
          place = Place.DESCRIPTOR;
        } else if (open != null) {
          open.keys = null;
        }
      }
      case TC_EXCEPTION -> throw Damage.of("the write that made it failed half-way");
      default -> {}
    }
  }

  /** Takes a descriptor whose fields have been read, and whose class has been looked for. */
  void described(@Nullable Class<?> type, ObjectStreamField[] fields) {
    StoredClass stored = new StoredClass(type, fields);
    if (stored.isImmutableCollection() && !(fields.length == 1 && fields[0].getTypeCode() == 'I')) {
      throw forged();
    }
    call.chargeAllocation((long) fields.length * BYTES_PER_FIELD);
    for (int i = sharedTypeNames; i < stored.objectFields; i++) {
      // A field's type name takes a handle too.
      addHandle("", BYTES_PER_STRING);
    }
    handles.set(descriptorHandle, stored);
    chain.add(stored);
    place = Place.ANNOTATION;
  }

  /** Takes a call of the stream's filter. */
  void filtered(@Nullable Class<?> type, long length, int depth) {
    if (open != null && open.depth == 0) {
      placeAtDepth(open, depth);
    }
    if (place == Place.FIELDS) {
      sharedTypeNames++;
    } else if (reference != NO_REFERENCE) {
      Object target = handles.get(reference);
      reference = NO_REFERENCE;
      if (place == Place.VALUES) {
        closeFrom(depth);
        // The target may be one that depends on a missing class.
        doubtfulBelow = doubtfulBelow == 0 ? 0 : handles.size();
      }
      found(target);
    } else if (length >= 0 && type != null && type.isArray()) {
      closeFrom(depth + 1);
      if (open != null) {
        allocating(open, type.getComponentType(), (int) length);
      }
    }
  }

  /** Takes a finished string, object, array or enum constant. */
  void resolved(@Nullable Object value) {
    if (stringPending) {
      stringPending = false;
      handles.set(handles.size() - 1, value);
      found(value);
      return;
    }
    if (open != null && (open.handle < doubtfulBelow || !open.mayEndAs(value))) {
      int depth = StackDepth.ofRead();
      call.hashWork().charge((long) Math.max(0, depth - FREE_WALK_DEPTH) * STEPS_PER_WALKED_LEVEL);
      closeFrom(depth + 1);
    }
    if (open == null || open.depth == 0 || place != Place.VALUES) {
      throw new UnreadableFormatException(
          "The \"java\" format cannot enforce its limits: the JVM's jdk.serialFilterFactory does not"
              + " call the filter that a stream sets. Make it merge that filter with its own");
    }
    handles.set(open.handle, value);
    open = open.parent;
    found(value);
  }

  private void begin(int code) {
    if (place == Place.DESCRIPTOR) {
      throw forged();
    }
    if (place == Place.ANNOTATION) {
      throw unsupported("objects that a subclass of ObjectOutputStream added to its classes");
    }
    open = new OpenValue(code, open);
    place = Place.DESCRIPTOR;
  }

  private void beginString(long length) {
    // A negative length would read as an empty string.
    input.claim(length < 0 ? Long.MAX_VALUE : length, call.limits().maxAllocation());
    call.chargeAllocation(Math.max(0, length));
    addHandle("", BYTES_PER_STRING);
    if (open != null && open.code == TC_ENUM && open.inPreamble && place == Place.VALUES) {
      open.inPreamble = false;
    } else {
      stringPending = true;
    }
  }

  private void placeAtDepth(OpenValue value, int depth) {
    value.depth = depth;
    while (value.parent != null && value.parent.depth >= depth) {
      value.parent = value.parent.parent;
    }
    if (depth > call.limits().maxDepth() && (value.code == TC_OBJECT || value.code == TC_ARRAY)) {
      throw LimitErrors.depth(call.limits());
    }
  }

  private void closeFrom(int depth) {
    while (open != null && open.depth >= depth) {
      open = open.parent;
    }
  }

  /** Gives a value to whatever is waiting for one. */
  private void found(@Nullable Object value) {
    if (open == null || place == Place.ANNOTATION) {
      return;
    }
    if (place == Place.DESCRIPTOR) {
      endDescriptors(open, value instanceof StoredClass stored ? stored : null);
      return;
    }
    if (open.stored != null && open.stored.collection) {
      call.chargeAllocation(open.stored.bytesPerMember);
      open.addMember(value);
    }
    if (open.keys != null) {
      open.keys.add(value);
    }
  }

  /** Links the new descriptors to the known one that ends them, and begins the value's data. */
  private void endDescriptors(OpenValue value, @Nullable StoredClass known) {
    StoredClass stored = known;
    for (int i = chain.size() - 1; i >= 0; i--) {
      StoredClass subclass = chain.remove(i);
      if (stored != null) {
        subclass.top = stored.top;
        subclass.superclasses = stored.superclasses + 1;
        if (subclass.mustComeFirst() || subclass.superclasses > MAX_SUPERCLASSES) {
          throw forged();
        }
      }
      stored = subclass;
    }
    if (stored == null) {
      throw forged();
    }
    place = Place.VALUES;
    value.stored = stored;
    boolean isClass = value.code == TC_CLASS;
    if (value.code != TC_CLASSDESC) {
      value.handle = addHandle(isClass ? stored.type : value, stored.size);
    }
    if (stored.type == null) {
      doubtfulBelow = handles.size();
    }
    if (isClass || value.code == TC_CLASSDESC) {
      // These two never reach resolveObject.
      open = value.parent;
      found(isClass ? stored.type : stored);
    } else if (value.code == TC_OBJECT && stored.top.type == ConcurrentHashMap.class) {
      value.keys = KeyWork.withTrees(call.hashWork(), 2, stored.top.objectFields);
    } else if (value.code == TC_OBJECT && stored.isImmutableCollection()) {
      value.tag = (int) input.peek(4);
    }
  }

  /** The stream is about to make an array, or a JDK collection its table. */
  private void allocating(OpenValue value, Class<?> element, int length) {
    long bytes = (long) length * SerialClasses.width(element);
    StoredClass stored = value.stored;
    long affordable = call.limits().maxAllocation();
    if (value.code == TC_ARRAY && value.inPreamble) {
      value.inPreamble = false;
      input.claim(element.isPrimitive() ? bytes : length, affordable);
    } else if (stored != null && !stored.isRepeatedElement()) {
      input.claim(length / SLOTS_PER_BYTE, affordable);
      if (stored.isImmutableCollection()) {
        value.keys = KeyWork.immutable(call.hashWork(), value.tag, length);
      } else if (element == Map.Entry.class) {
        value.keys = keyWork(stored, length);
      }
    }
    call.chargeAllocation(bytes);
  }

  private @Nullable KeyWork keyWork(StoredClass stored, int slots) {
    if (stored.is(HashMap.class) || stored.is(Properties.class)) {
      return KeyWork.withTrees(call.hashWork(), 2, 0);
    }
    if (stored.is(HashSet.class)) {
      return KeyWork.withTrees(call.hashWork(), 1, 0);
    }
    return stored.is(Hashtable.class) ? KeyWork.withChains(call.hashWork(), slots) : null;
  }

  private int addHandle(@Nullable Object value, int size) {
    call.chargeAllocation((long) BYTES_PER_HANDLE + size);
    handles.add(value);
    return handles.size() - 1;
  }

  private static RuntimeException forged() {
    return Damage.of("it holds a class descriptor that no Java stream would write");
  }

  private static RuntimeException unsupported(String what) {
    return new UnreadableFormatException(
        "The Java stream holds "
            + what
            + ", which the \"java\" format does not read. Read it with a fallback(...)");
  }
}
