package dev.pannier.benchmarks.model;

import java.io.Closeable;
import java.io.IOException;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** An exception that was really thrown, with a cause from the JDK and a suppressed one. */
public final class ImportException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int line;

  /** For Fory: see {@link PaymentException#PaymentException()}. */
  public ImportException() {
    line = 0;
  }

  private ImportException(int line, Throwable cause) {
    super("Cannot import line " + line, cause);
    this.line = line;
  }

  /** Throws it in a new thread, so that its stack does not depend on the caller. */
  public static Throwable random(Random random) {
    String amount = Texts.letters(random, "", 6);
    int line = random.nextInt(10_000);
    return CompletableFuture.runAsync(() -> load(amount, line), task -> new Thread(task).start())
        .handle((nothing, wrapper) -> wrapper.getCause())
        .join();
  }

  private static void load(String amount, int line) {
    try (Closeable unused = ImportException::disconnect) {
      Stream.of(amount).map(String::strip).map(Long::valueOf).forEach(parsed -> {});
    } catch (IOException | NumberFormatException e) {
      throw new ImportException(line, e);
    }
  }

  private static void disconnect() throws IOException {
    throw new IOException("The connection was reset");
  }
}
