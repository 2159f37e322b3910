package dev.pannier.internal.javaformat;

import dev.pannier.internal.guard.HashWork;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object, array or enum constant that the stream has begun and not yet handed over. */
final class OpenValue {
  /** The type code that began it. */
  final int code;

  @Nullable OpenValue parent;
  @Nullable StoredClass stored;

  /** The stream's own count of levels; 0 until its filter has told it. */
  int depth;

  int handle;

  /** Whether an array's length, or a constant's name, is still to come. */
  boolean inPreamble = true;

  /** Set while a hash collection reads its members. */
  @Nullable KeyWork keys;

  /** The kind that the proxy of an immutable collection stores. */
  int tag;

  private int members;
  private @Nullable List<Object> nestedCollections;

  OpenValue(int code, @Nullable OpenValue parent) {
    this.code = code;
    this.parent = parent;
  }

  boolean mayEndAs(@Nullable Object value) {
    Class<?> type = stored == null ? null : stored.type;
    return type != null && (type.isInstance(value) || SerialClasses.hasReadResolve(type));
  }

  /** Notes a member of a collection, in case one of its own descendants uses it as a key. */
  void addMember(@Nullable Object member) {
    members++;
    if (member != null && HashWork.isComposite(member)) {
      if (nestedCollections == null) {
        nestedCollections = new ArrayList<>();
      }
      nestedCollections.add(member);
    }
  }

  void chargeHashing(HashWork work) {
    work.charge(members);
    if (nestedCollections != null) {
      nestedCollections.forEach(work::chargeKey);
    }
  }
}
