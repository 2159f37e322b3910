package dev.pannier.benchmarks.contender;

import dev.pannier.ObjectSerializer;

/** Pannier, through byte arrays. */
record PannierArrays(ObjectSerializer pannier) implements Serializer {
  @Override
  public byte[] write(Object value) {
    return pannier.serialize(value);
  }

  @Override
  public Object read(byte[] message) {
    return pannier.deserialize(message);
  }
}
