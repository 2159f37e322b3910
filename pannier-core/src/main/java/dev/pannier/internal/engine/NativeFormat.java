package dev.pannier.internal.engine;

import dev.pannier.SerializationException;
import dev.pannier.internal.Settings;
import dev.pannier.internal.guard.Call;
import dev.pannier.spi.Format;
import dev.pannier.spi.FormatContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** The entry points of the native engine, which is not built yet. Contexts are {@link Call}s. */
public final class NativeFormat implements Format {
  public NativeFormat(Settings settings) {}

  /** Returns the message after {@code headroom} bytes, which the caller fills with its header. */
  public byte[] toBytes(@Nullable Object value, int headroom, Call call) {
    throw notBuilt();
  }

  @Override
  public void write(@Nullable Object value, OutputStream out, FormatContext context)
      throws IOException {
    throw notBuilt();
  }

  @Override
  public @Nullable Object read(InputStream in, FormatContext context) throws IOException {
    throw notBuilt();
  }

  private static SerializationException notBuilt() {
    return new SerializationException("The native engine is not built yet");
  }
}
