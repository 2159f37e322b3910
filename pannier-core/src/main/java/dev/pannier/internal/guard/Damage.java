package dev.pannier.internal.guard;

import dev.pannier.DamagedDataException;
import org.jspecify.annotations.Nullable;

/** One wording for damaged data, whichever layer or format meets it. */
public final class Damage {
  private Damage() {}

  public static DamagedDataException of(String how) {
    return of(how, null);
  }

  public static DamagedDataException of(String how, @Nullable Throwable cause) {
    return new DamagedDataException("The message is damaged: " + how, cause);
  }

  public static DamagedDataException cut() {
    return cut(null);
  }

  public static DamagedDataException cut(@Nullable Throwable cause) {
    return new DamagedDataException(
        "The message ends too early: it was cut short, or a length in it is damaged", cause);
  }

  public static DamagedDataException trailingBytes() {
    return of("more bytes follow its value");
  }
}
