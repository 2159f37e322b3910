package dev.pannier.benchmarks.contender;

import dev.pannier.Pannier;
import dev.pannier.benchmarks.byhand.ByHand;
import java.util.List;
import java.util.Locale;

/**
 * A serializer with its settings. Unless it is called fastest, a peer gives Pannier's guarantees:
 * shared references kept, changed classes readable, enums by name, no registration, thread-safe.
 */
public enum Contender {
  PANNIER,
  PANNIER_STREAM,
  FORY,
  FORY_FASTEST,
  KRYO,
  KRYO_FASTEST,
  JAVA,
  PANNIER_JAVA,
  PANNIER_KRYO,
  PANNIER_DEFLATE,
  PANNIER_GZIP,
  PANNIER_LZ4,
  PANNIER_ZSTD,
  BY_HAND;

  /** Returns a builder with Pannier's default settings that allows the workloads' classes. */
  public static Pannier.Builder pannierBuilder() {
    return Pannier.builder().allow("dev.pannier.benchmarks.**", "com.google.common.collect.*");
  }

  /**
   * Returns a new serializer.
   *
   * @param cycles whether a fastest mode has to track references after all
   */
  public Serializer create(ClassLoader loader, boolean cycles) {
    return switch (this) {
      case PANNIER -> new PannierSerializer(pannier(loader).build());
      case PANNIER_STREAM -> new ThroughStreams(new PannierSerializer(pannier(loader).build()));
      case FORY -> ForySerializer.sameGuarantees(loader);
      case FORY_FASTEST -> ForySerializer.fastest(cycles);
      case KRYO -> KryoSerializer.sameGuarantees(loader);
      case KRYO_FASTEST -> KryoSerializer.fastest(cycles);
      case JAVA -> new JavaSerializer(loader);
      case BY_HAND -> new ByHand(loader);
      case PANNIER_JAVA, PANNIER_KRYO ->
          new PannierSerializer(pannier(loader).format(variant()).build());
      case PANNIER_DEFLATE, PANNIER_GZIP, PANNIER_LZ4, PANNIER_ZSTD ->
          new PannierSerializer(pannier(loader).compression(variant()).build());
    };
  }

  /** A loader is configured only where a user would have to configure one. */
  private static Pannier.Builder pannier(ClassLoader loader) {
    return loader == Contender.class.getClassLoader()
        ? pannierBuilder()
        : pannierBuilder().classLoader(loader);
  }

  /** Returns the last part of the name: for Pannier, a format or a compression. */
  public String variant() {
    String name = toString();
    return name.substring(name.lastIndexOf('-') + 1);
  }

  /** Returns whether this contender gives up the guarantees for speed. */
  public boolean isFastestMode() {
    return this == FORY_FASTEST || this == KRYO_FASTEST;
  }

  /** Returns whether threads may share one of this contender's serializers. */
  public boolean isThreadSafe() {
    return !isFastestMode() && this != PANNIER_STREAM;
  }

  /** Returns the JVM options that the contender's own documentation asks for. */
  public List<String> jvmArgs() {
    return this == FORY || this == FORY_FASTEST
        ? List.of("--add-opens=java.base/java.lang.invoke=ALL-UNNAMED")
        : List.of();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
