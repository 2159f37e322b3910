package dev.pannier.storage.internal;

import dev.pannier.DamagedDataException;
import dev.pannier.IncompatibleClassException;
import dev.pannier.ObjectSerializer;
import dev.pannier.ReadListener;
import dev.pannier.SerializationException;
import dev.pannier.storage.Location;
import dev.pannier.storage.UnreadableValueException;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** Turns the values of one store or queue into bytes and back, and reports what reading finds. */
final class Values<T> {
  private final Location.Kind kind;
  private final String name;
  private final Class<T> type;
  private final ObjectSerializer serializer;
  private final Listeners listeners;

  @SuppressWarnings("unchecked") // The type of int.class is Class<Integer>.
  Values(
      Location.Kind kind,
      String name,
      Class<T> type,
      ObjectSerializer serializer,
      Listeners listeners) {
    this.kind = kind;
    this.name = name;
    this.type = (Class<T>) MethodType.methodType(Checks.notNull(type, "type")).wrap().returnType();
    this.serializer = serializer;
    this.listeners = listeners;
  }

  Location at(String key) {
    return new Location(kind, name, key);
  }

  Location at(long id) {
    return at(Long.toString(id));
  }

  byte[] write(T value) {
    if (!type.isInstance(Checks.notNull(value, "value"))) {
      throw new IllegalArgumentException(
          "Expected a " + type.getName() + ", but the value is a " + value.getClass().getName());
    }
    return serializer.serialize(value);
  }

  T read(Location location, byte[] bytes, boolean damaged) {
    return read(new Findings(location), bytes, damaged);
  }

  /** Reads a value that is to be written back, and so must not lack anything that was stored. */
  T readWhole(Location location, byte[] bytes, boolean damaged) {
    Findings findings = new Findings(location);
    T value = read(findings, bytes, damaged);
    if (findings.skipped != null) {
      throw new IncompatibleClassException(
          "Writing back "
              + location
              + " would erase the stored field "
              + findings.skipped
              + ", which this version of the class does not have. Use the newer class, or if the"
              + " field is gone for good, declare it with @RetiredFields");
    }
    return value;
  }

  /** Reads a value for a comparison, without telling the listener. */
  @Nullable T readQuietly(byte[] bytes) {
    return serializer.deserialize(bytes, type);
  }

  void checkIntact(Location location, boolean damaged) {
    if (damaged) {
      throw unreadable(
          location,
          new DamagedDataException("The stored bytes are missing, or do not match their checksum"));
    }
  }

  private T read(Findings findings, byte[] bytes, boolean damaged) {
    checkIntact(findings.location, damaged);
    T value;
    try {
      value = serializer.deserialize(bytes, type, null, findings);
    } catch (SerializationException e) {
      throw unreadable(findings.location, e);
    } catch (RuntimeException | LinkageError e) {
      throw unreadable(
          findings.location,
          new SerializationException("The serializer threw " + e.getClass().getName(), e));
    }
    if (value == null) {
      throw unreadable(findings.location, new IncompatibleClassException("It reads as null"));
    }
    return value;
  }

  private UnreadableValueException unreadable(Location location, SerializationException reason) {
    listeners.tell(to -> to.unreadable(location, reason));
    return new UnreadableValueException(location, reason);
  }

  private final class Findings implements ReadListener {
    final Location location;
    @Nullable String skipped;

    Findings(Location location) {
      this.location = location;
    }

    @Override
    public void fieldSkipped(Class<?> owner, String field) {
      skipped = owner.getName() + "." + field;
      listeners.tell(to -> to.fieldSkipped(location, owner, field));
    }

    @Override
    public void otherFormatRead(String format) {
      listeners.tell(to -> to.otherFormatRead(location, format));
    }
  }
}
