package dev.pannier.spi;

import java.io.IOException;

/**
 * Compresses one block of at most 256 KiB at a time. Pannier cuts a message into blocks, frames
 * them and enforces the size limit, so an implementation needs no state and no native memory
 * between calls. It is found through {@link java.util.ServiceLoader}, in the loader that has
 * Pannier, and is called by many threads at once.
 */
public interface Compression {

  /** Returns the compression's name, in lower case. */
  String name();

  /**
   * Returns the number that stands for it in a header: 1 to 7 are Pannier's, 8 to 15 are free for
   * applications. It must never change.
   */
  int id();

  /** Returns the level that is used when the application names none. */
  int defaultLevel();

  /** Returns the level that shrinks most. Levels start at 1, the fastest. */
  int maxLevel();

  /** Returns the room that {@link #compress} needs for a block of {@code length} bytes. */
  int maxCompressedLength(int length);

  /**
   * Compresses the first {@code length} bytes of {@code block} into {@code target}, which has
   * {@link #maxCompressedLength} bytes of room from {@code targetOffset}.
   *
   * @return the compressed length; if it is {@code length} or more, the result is not used
   */
  int compress(byte[] block, int length, byte[] target, int targetOffset, int level)
      throws IOException;

  /**
   * Restores a block into the start of {@code target}. The source is untrusted.
   *
   * @throws IOException unless the source is exactly one block of {@code targetLength} bytes
   */
  void decompress(byte[] source, int offset, int length, byte[] target, int targetLength)
      throws IOException;
}
