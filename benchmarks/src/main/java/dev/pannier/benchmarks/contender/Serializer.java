package dev.pannier.benchmarks.contender;

/** What every contender is asked to do, through the calls that its users make. */
public interface Serializer {
  byte[] write(Object value);

  Object read(byte[] message);

  default Object roundTrip(Object value) {
    return read(write(value));
  }
}
