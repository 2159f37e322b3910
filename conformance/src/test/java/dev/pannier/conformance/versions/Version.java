package dev.pannier.conformance.versions;

import java.util.List;

/**
 * One version of the class {@code shop.Holder}, or of {@code store.Holder}, which it was renamed
 * to. Unless it is a record, it extends {@code shop.Base}.
 */
record Version(Style style, boolean renamed, List<Member> members) {
  enum Style {
    /** Neither {@code Serializable} nor with a no-argument constructor. */
    BARE,
    SERIALIZABLE,
    /** Its no-argument constructor initializes fields. */
    INITIALIZED,
    /** Like that, with a {@code readObject}, and a {@code writeObject} that appends data. */
    HOOKED,
    RECORD
  }

  /** A field, which has the former name {@code id} if it is renamed. */
  record Member(String id, Class<?> type, boolean inherited, boolean renamed) {
    String name() {
      return renamed ? id + "Renamed" : id;
    }
  }

  String className() {
    return renamed ? "store.Holder" : "shop.Holder";
  }
}
