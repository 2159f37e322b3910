package dev.pannier.internal.engine;

import dev.pannier.internal.engine.bytes.Bytes;
import dev.pannier.internal.engine.graph.ClassCache;
import dev.pannier.internal.engine.graph.DefinedReader;
import dev.pannier.internal.engine.graph.GraphReader;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Readers by a definition's bytes and the loader, so that a known class costs one comparison per
 * message. The hash only picks where to look. The table has a fixed size, and what its entries hold
 * is final, so a race or a collision costs no more than a lookup by name.
 */
final class RecentDefinitions {
  private static final int SLOTS = 2048;
  private static final int PROBES = 8;
  private static final int MAX_LENGTH = 8192;
  private static final int MAX_GUESSES = 16;

  /** Holds the loader and the reader weakly, unless neither can pin anything. */
  private static final class Entry {
    final byte[] definition;
    final @Nullable ClassLoader loader;
    final @Nullable DefinedReader reader;
    final @Nullable WeakReference<ClassLoader> weakLoader;
    final @Nullable WeakReference<DefinedReader> weakReader;

    /** The slot of the entry that followed this one in a message. It is only a guess. */
    int successor;

    int guesses;

    Entry(byte[] definition, ClassLoader loader, DefinedReader reader) {
      boolean lasting =
          ClassCache.outlivesPannier(loader)
              && ClassCache.outlivesPannier(reader.type().getClassLoader());
      this.definition = definition;
      this.loader = lasting ? loader : null;
      this.reader = lasting ? reader : null;
      this.weakLoader = lasting ? null : new WeakReference<>(loader);
      this.weakReader = lasting ? null : new WeakReference<>(reader);
    }

    @Nullable DefinedReader match(byte[] bytes, int at, int length, ClassLoader wanted) {
      return definition.length == length
              && Arrays.equals(definition, 0, length, bytes, at, at + length)
          ? readerFor(wanted)
          : null;
    }

    private @Nullable DefinedReader readerFor(ClassLoader wanted) {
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

  /** Tries first what followed the previous definition last time, which needs no hash. */
  @Nullable DefinedReader get(GraphReader in, int at, int length) {
    byte[] bytes = in.buffer();
    ClassLoader loader = in.call().classLoader();
    Entry previous = entries[in.definitionHint & (SLOTS - 1)];
    if (previous != null && in.typeCount() > 0) {
      int slot = previous.successor & (SLOTS - 1);
      Entry entry = entries[slot];
      DefinedReader reader = entry == null ? null : entry.match(bytes, at, length, loader);
      if (reader != null) {
        in.definitionHint = slot;
        return reader;
      }
    }
    int home = hash(bytes, at, length, loader);
    for (int i = 0; i < PROBES; i++) {
      int slot = (home + i) & (SLOTS - 1);
      Entry entry = entries[slot];
      if (entry == null) {
        return null;
      }
      DefinedReader reader = entry.match(bytes, at, length, loader);
      if (reader != null) {
        // Where the order keeps changing, threads must not keep writing to shared memory.
        if (previous != null && in.typeCount() > 0 && previous.guesses < MAX_GUESSES) {
          previous.guesses++;
          previous.successor = slot;
        }
        in.definitionHint = slot;
        return reader;
      }
    }
    return null;
  }

  void put(byte[] bytes, int at, int length, ClassLoader loader, DefinedReader reader) {
    if (length > MAX_LENGTH) {
      return;
    }
    byte[] definition = Arrays.copyOfRange(bytes, at, at + length);
    entries[freeSlot(hash(bytes, at, length, loader))] = new Entry(definition, loader, reader);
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
