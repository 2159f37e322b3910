package dev.pannier.cli.inspect;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.pannier.IncompatibleClassException;
import dev.pannier.inspect.StoredValue;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.Date;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Writes a value that has no parts, as the nearest thing that JSON has. */
final class ScalarJson {
  private ScalarJson() {}

  static void write(StoredValue stored, JsonGenerator json) throws IOException {
    Object value;
    try {
      value = stored.value();
    } catch (IncompatibleClassException e) {
      // A time zone or a path that this JVM cannot make is no reason to hide the rest.
      json.writeStartObject();
      json.writeStringField("@class", stored.className());
      json.writeStringField("@error", "" + (e.getCause() == null ? e : e.getCause()).getMessage());
      json.writeEndObject();
      return;
    }
    writePlain(simplify(value), json);
  }

  private static void writePlain(@Nullable Object value, JsonGenerator json) throws IOException {
    if (value == null
        || value instanceof Boolean
        || value instanceof Number
        || value instanceof byte[]) {
      json.writeObject(value);
    } else if (value.getClass().isArray()) {
      json.writeStartArray();
      for (int i = 0, length = Array.getLength(value); i < length; i++) {
        json.writeObject(Array.get(value, i));
      }
      json.writeEndArray();
    } else {
      json.writeString(value.toString());
    }
  }

  @SuppressWarnings("JavaUtilDate") // It is what the message holds.
  private static @Nullable Object simplify(@Nullable Object value) {
    if (value instanceof Timestamp timestamp) {
      return timestamp.toInstant();
    } else if (value instanceof Date date) {
      return Instant.ofEpochMilli(date.getTime());
    } else if (value instanceof TimeZone zone) {
      return zone.getID();
    } else if (value instanceof char[] characters) {
      return new String(characters);
    } else if (value instanceof ByteBuffer buffer) {
      byte[] remaining = new byte[buffer.remaining()];
      buffer.get(remaining);
      return remaining;
    } else if (value instanceof AtomicBoolean flag) {
      return flag.get();
    } else if (value instanceof OptionalInt number) {
      return number.isPresent() ? number.getAsInt() : null;
    } else if (value instanceof OptionalLong number) {
      return number.isPresent() ? number.getAsLong() : null;
    } else if (value instanceof OptionalDouble number) {
      return number.isPresent() ? number.getAsDouble() : null;
    }
    return value;
  }
}
