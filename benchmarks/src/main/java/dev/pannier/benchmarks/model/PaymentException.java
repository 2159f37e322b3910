package dev.pannier.benchmarks.model;

import java.io.IOException;
import java.util.Random;

/** An application's exception, with a field, a cause and stack traces of 20 frames. */
public final class PaymentException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int code;

  /** Without this constructor Fory drops the stack trace, and could not be compared. */
  public PaymentException() {
    code = 0;
  }

  private PaymentException(String message, Throwable cause, int code) {
    super(message, cause);
    this.code = code;
  }

  public static PaymentException random(Random random) {
    IOException cause = new IOException(Texts.letters(random, "Timed out: ", 12));
    cause.setStackTrace(randomTrace(random));
    PaymentException failure =
        new PaymentException(Texts.digits(random, "Declined: ", 8), cause, random.nextInt(1_000));
    failure.setStackTrace(randomTrace(random));
    return failure;
  }

  /** A real trace would depend on the caller, and so differ between contenders. */
  private static StackTraceElement[] randomTrace(Random random) {
    StackTraceElement[] trace = new StackTraceElement[20];
    for (int i = 0; i < trace.length; i++) {
      String type = Texts.letters(random, "S", 10);
      trace[i] =
          new StackTraceElement(
              "com.example.payment." + type,
              Texts.letters(random, "", 8),
              type + ".java",
              1 + random.nextInt(900));
    }
    return trace;
  }
}
