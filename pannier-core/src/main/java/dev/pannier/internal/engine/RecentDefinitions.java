package dev.pannier.internal.engine;

import dev.pannier.internal.engine.bytes.Bytes;
import dev.pannier.internal.engine.graph.ClassCache;
import dev.pannier.internal.engine.graph.DefinedReader;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Readers by a definition's bytes and the loader, so that a known class costs one comparison per
 * message. The hash only picks where to look. The table has a fixed size, and its entries are
 * immutable, so a race or a collision costs no more than a lookup by name.
 */
final class RecentDefinitions {
  private static final int SLOTS = 2048;
  private static final int PROBES = 8;
  private static final int MAX_LENGTH = 8192;

  /** Holds the loader and the reader weakly, unless neither can pin anything. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Entry(
      byte[] definition,
      @Nullable ClassLoader loader,
      @Nullable DefinedReader reader,
      @Nullable WeakReference<ClassLoader> weakLoader,
      @Nullable WeakReference<DefinedReader> weakReader) {

    @Nullable DefinedReader readerFor(ClassLoader wanted) {
      if (loader == wanted) {
        return reader;
      }
      return weakLoader != null && weakReader != null && weakLoader.refersTo(wanted)
          ? weakReader.get()
          : null;
    }

    boolean isStale() {
      return weakLoader != null
          && weakReader != null
          && (weakLoader.refersTo(null) || weakReader.refersTo(null));
    }
  }

  private final @Nullable Entry[] entries = new Entry[SLOTS];

  @Nullable DefinedReader get(byte[] bytes, int at, int length, ClassLoader loader) {
    int home = hash(bytes, at, length, loader);
    for (int i = 0; i < PROBES; i++) {
      Entry entry = entries[(home + i) & (SLOTS - 1)];
      if (entry == null) {
        return null;
      }
      byte[] known = entry.definition;
      if (known.length == length && Arrays.equals(known, 0, length, bytes, at, at + length)) {
        DefinedReader reader = entry.readerFor(loader);
        if (reader != null) {
          return reader;
        }
      }
    }
    return null;
  }

  void put(byte[] bytes, int at, int length, ClassLoader loader, DefinedReader reader) {
    if (length > MAX_LENGTH) {
      return;
    }
    byte[] definition = Arrays.copyOfRange(bytes, at, at + length);
    boolean lasting =
        ClassCache.outlivesPannier(loader)
            && ClassCache.outlivesPannier(reader.type().getClassLoader());
    entries[freeSlot(hash(bytes, at, length, loader))] =
        lasting
            ? new Entry(definition, loader, reader, null, null)
            : new Entry(
                definition, null, null, new WeakReference<>(loader), new WeakReference<>(reader));
  }

  private int freeSlot(int home) {
    for (int i = 0; i < PROBES; i++) {
      Entry entry = entries[(home + i) & (SLOTS - 1)];
      if (entry == null || entry.isStale()) {
        return (home + i) & (SLOTS - 1);
      }
    }
    return (home + ThreadLocalRandom.current().nextInt(PROBES)) & (SLOTS - 1);
  }

  /** Mixes the end of the class's name with the end of its fields. */
  private static int hash(byte[] bytes, int at, int length, ClassLoader loader) {
    long hash = (long) length + System.identityHashCode(loader);
    if (length >= Long.BYTES) {
      int nameEnd = Math.max(Long.BYTES, Math.min(length, 2 + (bytes[at + 1] & 0xFF)));
      hash += Bytes.getLong(bytes, at + nameEnd - Long.BYTES);
      hash = hash * 31 + Bytes.getLong(bytes, at + length - Long.BYTES);
    }
    return (int) (((hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L) >>> 40);
  }
}
