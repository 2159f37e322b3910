package dev.pannier.benchmarks.storage;

import java.io.IOException;

/** An open store or queue, of any make. */
interface Subject extends AutoCloseable {

  /** Messages that stand in a queue throughout, since an empty one is a special case for some. */
  int BACKLOG = 32;

  /**
   * Puts a value under a new key and gets it, or puts it into the queue and takes the first out.
   */
  Object transact(String key, Object value) throws Exception;

  /** Frees the disk between two slices. */
  default void tidy() throws Exception {}

  @Override
  void close() throws IOException;
}
