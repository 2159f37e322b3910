package dev.pannier.benchmarks.contender;

import dev.pannier.ObjectSerializer;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;

/** Pannier. */
record PannierSerializer(ObjectSerializer pannier) implements FullSerializer {
  @Override
  public byte[] write(Object value) {
    return pannier.serialize(value);
  }

  @Override
  public Object read(byte[] message) {
    return pannier.deserialize(message);
  }

  @Override
  public void writeStream(Object value, OutputStream out) {
    pannier.serialize(value, out);
  }

  @Override
  public Object readStream(InputStream in) {
    return pannier.deserialize(in);
  }

  @Override
  public Object copy(Object value) {
    return pannier.copy(value);
  }

  @Override
  public void writeFile(Object value, Path file) {
    pannier.writeFile(value, file);
  }

  @Override
  public Object readFile(Path file) {
    return pannier.readFile(file);
  }
}
