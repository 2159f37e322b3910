package dev.pannier.benchmarks.contender;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;

/** A contender that can be called in more ways than with byte arrays. */
public interface FullSerializer extends Serializer {
  void writeStream(Object value, OutputStream out);

  Object readStream(InputStream in);

  Object copy(Object value);

  /** Replaces the file in one step that survives a power cut. */
  void writeFile(Object value, Path file) throws IOException;

  Object readFile(Path file) throws IOException;
}
