package dev.pannier.internal.javaformat;

import java.io.ObjectStreamField;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Map;
import java.util.RandomAccess;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A class descriptor in the stream. */
final class StoredClass {
  /** Null if the loader does not have the class. */
  final @Nullable Class<?> type;

  final int objectFields;
  final int size;

  /** Whether hashing an instance visits its members. */
  final boolean collection;

  /** The bytes that an instance allocates for each member, beyond an array that it announces. */
  final int bytesPerMember;

  /** The descriptor of the topmost stored superclass, whose data comes first. */
  StoredClass top = this;

  int superclasses;

  StoredClass(@Nullable Class<?> type, ObjectStreamField[] fields) {
    this.type = type;
    int count = 0;
    for (ObjectStreamField field : fields) {
      count += field.isPrimitive() ? 0 : 1;
    }
    objectFields = count;
    size = type == null ? 0 : SerialClasses.sizeOf(type);
    collection =
        type != null
            && (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type));
    bytesPerMember = collection && !is(RandomAccess.class) && !is(ArrayDeque.class) ? 20 : 0;
  }

  boolean is(Class<?> supertype) {
    return type != null && supertype.isAssignableFrom(type);
  }

  boolean isImmutableCollection() {
    return type != null && type.getName().equals(SerialClasses.IMMUTABLE_COLLECTION);
  }

  /** Returns whether this is the list of {@code nCopies}, which stores one element for many. */
  boolean isRepeatedElement() {
    return type != null && type.getName().equals("java.util.Collections$CopiesList");
  }

  /** Returns whether its keys are found by their place in an instance's data. */
  boolean mustComeFirst() {
    return type == ConcurrentHashMap.class || isImmutableCollection();
  }
}
