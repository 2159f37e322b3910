package dev.pannier.benchmarks.contender;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;

/** A contender, through streams. The sink is kept, so that its growth is not timed. */
public final class ThroughStreams implements Serializer {
  private static final class Sink extends ByteArrayOutputStream {
    InputStream asInput() {
      return new ByteArrayInputStream(buf, 0, count);
    }
  }

  private final FullSerializer serializer;
  private final Sink sink = new Sink();

  public ThroughStreams(FullSerializer serializer) {
    this.serializer = serializer;
  }

  @Override
  public byte[] write(Object value) {
    return fill(value).toByteArray();
  }

  @Override
  public Object read(byte[] message) {
    return serializer.readStream(new ByteArrayInputStream(message));
  }

  @Override
  public Object roundTrip(Object value) {
    return serializer.readStream(fill(value).asInput());
  }

  private Sink fill(Object value) {
    sink.reset();
    serializer.writeStream(value, sink);
    return sink;
  }
}
