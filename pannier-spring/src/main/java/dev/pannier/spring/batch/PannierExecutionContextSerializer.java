package dev.pannier.spring.batch;

import dev.pannier.DamagedDataException;
import dev.pannier.ObjectSerializer;
import dev.pannier.PannierContext;
import dev.pannier.spring.internal.Variants;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Base64;
import java.util.Map;
import org.springframework.batch.core.repository.ExecutionContextSerializer;

/**
 * Keeps the execution contexts of Spring Batch 5 or 6, whose values then need not be {@code
 * Serializable}.
 *
 * <p>It always writes the native format, as Base64, since a job repository stores text. The allow
 * list, limits and compression are the default serializer's or, if Pannier did not build that,
 * those of the context's first that it did build. Contexts from Spring Batch's default serializer
 * are read if that serializer reads {@code "java"}.
 */
public final class PannierExecutionContextSerializer implements ExecutionContextSerializer {
  private final ObjectSerializer reader;
  private final ObjectSerializer writer;

  /** Creates a serializer with the settings of the context's. */
  public PannierExecutionContextSerializer(PannierContext context) {
    reader = Variants.builtByPannier(context);
    writer = Variants.writingNative(reader);
  }

  @Override
  public void serialize(Map<String, Object> context, OutputStream out) throws IOException {
    out.write(Base64.getEncoder().encode(writer.serialize(context)));
  }

  @Override
  @SuppressWarnings("unchecked") // Spring Batch gives this serializer no other kind of map.
  public Map<String, Object> deserialize(InputStream in) throws IOException {
    return reader.deserialize(decode(in.readAllBytes()), Map.class);
  }

  private static byte[] decode(byte[] text) {
    try {
      return Base64.getDecoder().decode(text);
    } catch (IllegalArgumentException e) {
      throw new DamagedDataException(
          "The execution context is not Base64. It is damaged, or another serializer wrote it", e);
    }
  }
}
