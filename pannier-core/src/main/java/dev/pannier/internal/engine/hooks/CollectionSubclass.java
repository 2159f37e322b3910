package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.Rehash;
import dev.pannier.internal.engine.model.Access;
import dev.pannier.internal.engine.model.ClassModel;
import dev.pannier.internal.engine.model.JavaHooks;
import dev.pannier.internal.engine.schema.Tags;
import dev.pannier.internal.guard.HashWork;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An application's subclass of {@link ArrayList}, {@link HashMap} or {@link LinkedHashMap}. Their
 * closed fields only say how large the collection is, so its frame can be just its members. That is
 * many times faster than the JDK's stream.
 */
final class CollectionSubclass implements ValueFrameReader {
  private static final Set<Class<?>> BASES =
      Set.of(ArrayList.class, HashMap.class, LinkedHashMap.class);

  /**
   * What filling or probing a collection calls. Java calls none of it, so overrides must not run.
   */
  private static final Set<String> CALLED =
      Set.of("add", "put", "removeEldestEntry", "clone", "clear", "keySet", "sequencedKeySet");

  private static final int ELEMENT_SIZE = 6;
  private static final int ENTRY_SIZE = 48;

  private final boolean isMap;

  // A class may have gained overrides since it was written.

  /** The JDK's {@code add} or {@code put}, if the class overrides it. */
  private final @Nullable MethodHandle inheritedAdd;

  /** Every put may evict, so such a map is made from all of its entries at once. */
  private final boolean evicts;

  private final Constructor<?> constructor;

  CollectionSubclass(Class<?> type) {
    Class<?> base = baseOf(type);
    this.isMap = base != ArrayList.class;
    this.inheritedAdd =
        isMap
            ? Access.overriddenJdkMethod(type, "put", MethodType.genericMethodType(2))
            : Access.overriddenJdkMethod(
                type, "add", MethodType.methodType(boolean.class, Object.class));
    this.evicts =
        base == LinkedHashMap.class
            && Accessors.mayDeclare(type, method -> method.getName().equals("removeEldestEntry"));
    this.constructor =
        evicts
            ? JavaHooks.constructorRunning(type, base, Map.class)
            : JavaHooks.constructorRunning(type, base);
  }

  static boolean isOne(Class<?> type) {
    return !Access.isJdk(type) && BASES.contains(baseOf(type));
  }

  /** Returns whether instances may be written as their members. */
  static boolean isPlain(ClassModel model) {
    return isOne(model.type())
        && model.repeatsOwnLayers()
        && !Accessors.mayDeclare(model.type(), method -> CALLED.contains(method.getName()));
  }

  private static Class<?> baseOf(Class<?> type) {
    Class<?> base = type;
    while (!Access.isJdk(base)) {
      base = base.getSuperclass();
    }
    return base;
  }

  /** Writes nothing and returns false for a map that takes more than putting its entries. */
  static boolean writeFrame(GraphWriter out, Object collection) {
    if (!Accessors.areTheJdks(collection)
        || (collection instanceof LinkedHashMap<?, ?> map && Accessors.isAccessOrdered(map))) {
      return false;
    }
    boolean isMap = collection instanceof HashMap;
    @Nullable Object[] members = Rehash.membersOf(collection);
    for (int i = 0; isMap && i < members.length; i += 2) {
      if (!isPlainKey(members[i], members[0])) {
        return false;
      }
    }
    for (int i = 0; i < members.length; i++) {
      try {
        if (isMap && i % 2 == 0 && members[i] instanceof String key) {
          out.writeKey(key);
        } else {
          out.writeValue(members[i]);
        }
      } catch (RuntimeException e) {
        throw out.trace(e, FailurePath.member(isMap, i));
      }
    }
    out.writeByte(Tags.END);
    return true;
  }

  /** Such keys run no code, never move, and cannot be chosen to make a map slow. */
  private static boolean isPlainKey(@Nullable Object key, @Nullable Object first) {
    return key != null
        && first != null
        && HashWork.isSelfSorting(key)
        && (key.getClass() == first.getClass() || (key instanceof Enum && first instanceof Enum));
  }

  @Override
  public Object readFrame(GraphReader in, int id) throws Throwable {
    if (evicts) {
      Object entries = new LinkedHashMap<>();
      fill(in, entries, null);
      return constructor.newInstance(entries);
    }
    Object collection = Access.newInstance(constructor);
    in.built(id, collection);
    fill(in, collection, inheritedAdd);
    return collection;
  }

  @SuppressWarnings("unchecked") // Generic types are erased; any member fits.
  private void fill(GraphReader in, Object collection, @Nullable MethodHandle add)
      throws Throwable {
    Object firstKey = null;
    for (int i = 0; in.peekByte() != Tags.END; i++) {
      in.charge(isMap ? ENTRY_SIZE : ELEMENT_SIZE);
      Object member = read(in, i);
      firstKey = i == 0 ? member : firstKey;
      if (isMap && !isPlainKey(member, firstKey)) {
        throw JdkInput.damaged();
      } else if (isMap && add == null) {
        ((HashMap<Object, Object>) collection).put(member, read(in, ++i));
      } else if (add == null) {
        ((ArrayList<Object>) collection).add(member);
      } else if (isMap) {
        add.invoke(collection, member, read(in, ++i));
      } else {
        add.invoke(collection, member);
      }
    }
    in.step();
  }

  private @Nullable Object read(GraphReader in, int index) {
    try {
      return GraphReader.requireBuilt(in.readLikelyRepeated());
    } catch (RuntimeException e) {
      throw in.trace(e, FailurePath.member(isMap, index));
    }
  }
}
