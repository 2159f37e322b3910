package dev.pannier.benchmarks.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Values made of the JDK's classes alone. */
public final class JdkValues {
  private JdkValues() {}

  /** Returns a JSON-like map of five scalars and, above the last level, two children. */
  public static Map<String, Object> document(Random random, int levels) {
    Map<String, Object> map = new HashMap<>();
    map.put("id", random.nextInt(100_000));
    map.put("name", Texts.letters(random, "", 8 + random.nextInt(8)));
    map.put("score", random.nextDouble());
    map.put("active", random.nextBoolean());
    map.put("created", 1_700_000_000_000L + random.nextInt());
    if (levels > 1) {
      map.put(
          "children",
          new ArrayList<>(List.of(document(random, levels - 1), document(random, levels - 1))));
    }
    return map;
  }

  /** Returns a number, a flag or a short string. */
  public static Object tiny(Random random) {
    return switch (random.nextInt(4)) {
      case 0 -> random.nextInt(100_000);
      case 1 -> random.nextLong();
      case 2 -> random.nextBoolean();
      default -> Texts.letters(random, "", 4 + random.nextInt(12));
    };
  }
}
