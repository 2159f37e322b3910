package dev.pannier.cli.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Formats measurements in ASCII, the same in every locale. Prefixes are decimal. */
public final class Figures {
  private static final MathContext THREE_DIGITS = new MathContext(3);

  private Figures() {}

  /** Returns a duration such as {@code 1.25 us}. */
  public static String time(double nanos) {
    return scaled(nanos, "ns", "us", "ms", "s");
  }

  /** Returns a rounded size such as {@code 1.25 MB}. */
  public static String size(double bytes) {
    return scaled(bytes, "B", "kB", "MB", "GB");
  }

  /** Returns a link speed such as {@code 125 Mbit/s}. */
  public static String linkSpeed(double bitsPerSecond) {
    return scaled(bitsPerSecond, "bit/s", "kbit/s", "Mbit/s", "Gbit/s");
  }

  /** Returns a whole number such as {@code 1,250}. */
  public static String count(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  /** Like {@link #count(long)}, rounded. */
  public static String count(double value) {
    return count(Math.round(value));
  }

  /** Returns a ratio such as {@code 1.25}. */
  public static String ratio(double value) {
    return String.format(Locale.ROOT, "%.2f", value);
  }

  private static String scaled(double value, String... units) {
    // Rounded before the unit is chosen, or 999.9 ns would show as 1000 ns.
    BigDecimal rounded = new BigDecimal(value, THREE_DIGITS);
    int unit = 0;
    while (unit < units.length - 1 && rounded.doubleValue() >= 1000) {
      rounded = rounded.movePointLeft(3);
      unit++;
    }
    double shown = rounded.doubleValue();
    int decimals = shown >= 100 ? 0 : shown >= 10 ? 1 : 2;
    return String.format(Locale.ROOT, "%." + decimals + "f %s", shown, units[unit]);
  }
}
