package dev.pannier.internal.javaformat;

import dev.pannier.internal.guard.Call;
import dev.pannier.spi.Format;
import dev.pannier.spi.FormatContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The "java" format: the JDK's own object streams write and read every byte, and the classes here
 * only watch them and refuse. Contexts are {@link Call}s.
 */
public final class JavaFormat implements Format {
  private JavaFormat() {}

  /** Typed as the interface, so that verifying a caller does not load this class. */
  public static Format create() {
    return new JavaFormat();
  }

  @Override
  public void write(@Nullable Object value, OutputStream out, FormatContext context)
      throws IOException {
    new GuardedOutput(out, (Call) context).writeRoot(value);
  }

  @Override
  public @Nullable Object read(InputStream in, FormatContext context) throws IOException {
    return GuardedInput.readRoot(new Lookahead(in), (Call) context);
  }

  @Override
  public @Nullable Object read(byte[] bytes, int offset, int length, FormatContext context)
      throws IOException {
    return GuardedInput.readRoot(new Lookahead(bytes, offset, length), (Call) context);
  }
}
