package dev.pannier.benchmarks.contender;

import dev.pannier.ObjectSerializer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;

/** Pannier, through streams. The sink is kept, so that its growth is not timed. */
final class PannierStreams implements Serializer {
  private static final class Sink extends ByteArrayOutputStream {
    InputStream asInput() {
      return new ByteArrayInputStream(buf, 0, count);
    }
  }

  private final ObjectSerializer pannier;
  private final Sink sink = new Sink();

  PannierStreams(ObjectSerializer pannier) {
    this.pannier = pannier;
  }

  @Override
  public byte[] write(Object value) {
    return fill(value).toByteArray();
  }

  @Override
  public Object read(byte[] message) {
    return pannier.deserialize(new ByteArrayInputStream(message));
  }

  @Override
  public Object roundTrip(Object value) {
    return pannier.deserialize(fill(value).asInput());
  }

  private Sink fill(Object value) {
    sink.reset();
    pannier.serialize(value, sink);
    return sink;
  }
}
