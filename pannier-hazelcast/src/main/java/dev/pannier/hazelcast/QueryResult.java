package dev.pannier.hazelcast;

import dev.pannier.storage.StorageException;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** A query's answer, and the entries that could not take part in it. */
public final class QueryResult<R> {
  private final R answer;
  private final Map<String, String> skipped;

  QueryResult(R answer, Map<String, String> skipped) {
    this.answer = answer;
    this.skipped = Collections.unmodifiableMap(new TreeMap<>(skipped));
  }

  /**
   * Returns the answer for the whole store.
   *
   * @throws StorageException if any entry was {@linkplain #skipped() skipped}
   */
  public R get() {
    if (!skipped.isEmpty()) {
      throw new StorageException(
          "The answer is incomplete: "
              + skipped.size()
              + (skipped.size() == 1 ? " entry" : " entries")
              + " could not be queried. Call skipped() for the keys and partial() for the answer without them. The first reason: "
              + skipped.values().iterator().next());
    }
    return answer;
  }

  /** Returns the answer for the entries that were not {@linkplain #skipped() skipped}. */
  public R partial() {
    return answer;
  }

  /**
   * Returns the entries that may match but could not be queried, as reasons by key: those in
   * another format, damaged ones, and those in which a path cannot be followed.
   */
  public Map<String, String> skipped() {
    return skipped;
  }
}
