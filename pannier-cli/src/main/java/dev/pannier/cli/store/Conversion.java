package dev.pannier.cli.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pannier.ObjectSerializer;
import dev.pannier.ReadListener;
import dev.pannier.cli.inspect.Messages;
import dev.pannier.inspect.Envelope;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The serializer of a migration, for one thread. The storage's rewrite reads each value with it,
 * writes it, and reads the result to compare.
 *
 * <p>A value whose format stays is never deserialized: its body is only wrapped anew. So it needs
 * no classes, and none of the application's codecs or declared changes, which this command lacks.
 */
@SuppressWarnings("TypeParameterUnusedInFormals") // As the interface demands.
final class Conversion implements ObjectSerializer {
  /** What to change. Null leaves each value as it is in that respect. */
  record Target(
      @Nullable String format, @Nullable String compression, @Nullable Boolean checksum) {}

  /** A value on its way. The rewrite compares these field by field, leaving out transient ones. */
  private static final class Passenger {
    final transient Envelope source;
    final transient boolean deserialized;
    final @Nullable Object content;

    Passenger(Envelope source, boolean deserialized, @Nullable Object content) {
      this.source = source;
      this.deserialized = deserialized;
      this.content = content;
    }
  }

  private static final ReadListener DEAF = new ReadListener() {};

  private final Target target;
  private final @Nullable ObjectSerializer newFormat;

  /** It is in the new format, but has to be deserialized to be compared with its original. */
  private byte @Nullable [] lastConverted;

  /** {@code newFormat} writes the target's format and reads all; null if no format changes. */
  Conversion(Target target, @Nullable ObjectSerializer newFormat) {
    this.target = target;
    this.newFormat = newFormat;
  }

  @Override
  public <T> T deserialize(
      byte[] bytes, Class<T> type, @Nullable ClassLoader loader, ReadListener listener) {
    // Only the first read of each value has a listener.
    lastConverted = null;
    return type.cast(read(bytes, listener));
  }

  @Override
  @SuppressWarnings("unchecked") // The rewrite asks for an Object.
  public <T> T deserialize(byte[] bytes, @Nullable ClassLoader loader) {
    return (T) read(bytes, DEAF);
  }

  private Passenger read(byte[] bytes, ReadListener listener) {
    Envelope source = Messages.envelope(bytes);
    return newFormat == null
            || (source.format().equals(target.format()) && !Arrays.equals(bytes, lastConverted))
        ? new Passenger(source, false, source.body())
        : new Passenger(source, true, newFormat.deserialize(bytes, Object.class, null, listener));
  }

  @Override
  public byte[] serialize(@Nullable Object value) {
    Passenger passenger = (Passenger) requireNonNull(value);
    Envelope source = passenger.source;
    String compression = requireNonNullElse(target.compression(), source.compression());
    boolean checksum = requireNonNullElse(target.checksum(), source.hasChecksum());
    if (!passenger.deserialized) {
      return source.repack(compression, checksum);
    }
    byte[] plain = requireNonNull(newFormat).serialize(passenger.content);
    lastConverted = Messages.envelope(plain).repack(compression, checksum);
    return lastConverted;
  }

  @Override
  public void serialize(@Nullable Object value, OutputStream out) {
    throw new UnsupportedOperationException("A storage keeps arrays");
  }

  @Override
  public <T> T deserialize(InputStream in, @Nullable ClassLoader loader) {
    throw new UnsupportedOperationException("A storage keeps arrays");
  }
}
