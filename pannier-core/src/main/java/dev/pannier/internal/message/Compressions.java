package dev.pannier.internal.message;

import dev.pannier.UnreadableFormatException;
import dev.pannier.spi.Compression;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;

/** The compressions on the class path. They are looked up when one is first needed. */
public final class Compressions {
  public static final String NONE = "none";

  /** Those of {@code pannier-compression}, which follow the core's two. */
  private static final List<String> OPTIONAL = List.of("lz4", "zstd");

  private static final int FIRST_OPTIONAL_ID = 3;
  private static final int MAX_ID = 15;
  private static final String ADD_MODULE = "Add the dependency dev.pannier:pannier-compression";

  private static volatile List<Compression> installed = List.of();

  private Compressions() {}

  public static List<String> names() {
    List<String> names = new ArrayList<>(List.of(NONE));
    for (Compression compression : installed()) {
      names.add(compression.name());
    }
    return List.copyOf(names);
  }

  /** Returns the compression that has this normalized name. */
  public static Compression named(String name) {
    for (Compression compression : installed()) {
      if (compression.name().equalsIgnoreCase(name)) {
        return compression;
      }
    }
    throw new IllegalArgumentException(
        "There is no compression \""
            + name
            + "\". The class path has "
            + String.join(", ", names())
            + (OPTIONAL.contains(name) ? ". " + ADD_MODULE : ""));
  }

  /** Returns the compression that a header names. */
  static Compression withId(int id) {
    for (Compression compression : installed()) {
      if (compression.id() == id) {
        return compression;
      }
    }
    int optional = id - FIRST_OPTIONAL_ID;
    throw new UnreadableFormatException(
        optional < OPTIONAL.size()
            ? "The message is compressed with " + OPTIONAL.get(optional) + ". " + ADD_MODULE
            : Header.newer("compression number " + id));
  }

  private static List<Compression> installed() {
    if (installed.isEmpty()) {
      List<Compression> found = new ArrayList<>(List.of(new Deflate(), new Gzip()));
      ServiceLoader.load(Compression.class, Compressions.class.getClassLoader())
          .forEach(found::add);
      found.sort(Comparator.comparingInt(Compression::id));
      int previousId = 0;
      for (Compression compression : found) {
        if (compression.id() <= previousId || compression.id() > MAX_ID) {
          throw new IllegalStateException(
              compression.getClass().getName() + " needs an id of its own, from 8 to 15");
        }
        previousId = compression.id();
      }
      installed = List.copyOf(found);
    }
    return installed;
  }
}
