package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.Serializer;

/**
 * A serializer that the format chose, as opposed to one of the user's. It never sees a null, and
 * its Kryo is always a {@link FormatKryo}. Each subclass casts that itself: a method here to do so
 * would add a stack frame to every level of nesting.
 */
abstract class FormatSerializer extends Serializer<Object> {
  final Encoding encoding;

  FormatSerializer(Encoding encoding) {
    this.encoding = encoding;
  }

  /** Returns whether values have an entry in the reference table: all but enums and boxes do. */
  boolean isShared() {
    return encoding != Encoding.ENUM;
  }

  /** Returns whether reading runs application code that may look into the value's parts. */
  boolean runsApplicationCode() {
    return false;
  }
}
