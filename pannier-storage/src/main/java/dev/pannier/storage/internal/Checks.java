package dev.pannier.storage.internal;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Checks on what callers pass in. */
public final class Checks {
  private static final int MAX_NAME_LENGTH = 255;
  private static final int MAX_KEY_LENGTH = 16_384;

  private Checks() {}

  public static <T> T notNull(@Nullable T argument, String name) {
    if (argument == null) {
      throw new IllegalArgumentException(name + " is null");
    }
    return argument;
  }

  public static long positive(long argument, String name) {
    if (argument < 1) {
      throw new IllegalArgumentException(name + " must be at least 1, but is " + argument);
    }
    return argument;
  }

  public static Duration timeToLive(Duration time) {
    if (notNull(time, "timeToLive").compareTo(Duration.ofMillis(1)) < 0) {
      throw new IllegalArgumentException("timeToLive must be at least 1 ms, but is " + time);
    }
    return time;
  }

  static String name(String name) {
    if (notNull(name, "name").isBlank() || name.length() > MAX_NAME_LENGTH) {
      throw new IllegalArgumentException(
          "A name must have 1 to " + MAX_NAME_LENGTH + " characters, and must not be blank");
    }
    return name;
  }

  static String key(String key) {
    if (notNull(key, "key").length() > MAX_KEY_LENGTH) {
      throw new IllegalArgumentException(
          "A key may have " + MAX_KEY_LENGTH + " characters, but this one has " + key.length());
    }
    return key;
  }
}
