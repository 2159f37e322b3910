package dev.pannier.storage.spi;

import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Bytes by key. An entry whose expiry time is not after {@link Backend#now()} is absent for every
 * method. Keys are any strings, lone surrogates included.
 */
public interface ByteStore {

  /** The version of an entry that is not there. */
  long ABSENT = 0;

  /** Returns the entries that exist for these keys. */
  Map<String, StoredEntry> get(Collection<String> keys);

  /** Returns whether the key has an entry, without fetching its value. */
  boolean contains(String key);

  /** Writes the values, each with a new version. They become the youngest, in the map's order. */
  void put(Map<String, byte[]> values, long expiresAt);

  /**
   * Writes a value as {@link #put} does, or removes the entry if {@code value} is null, provided
   * that the entry has this version, which may be {@link #ABSENT}. Returns whether it had.
   */
  boolean compareAndSet(String key, long version, byte @Nullable [] value, long expiresAt);

  /**
   * Gives entries other bytes for the same value, where they still have the given version. Their
   * version, age and expiry time stay. Returns how many were changed.
   */
  int rewrite(Map<String, StoredEntry> entries);

  /** Removes an entry, and returns whether there was one. */
  boolean remove(String key);

  /**
   * Returns the keys that start with {@code prefix}, in any order, fetched a page at a time. A key
   * that is there throughout is returned once. The iterator may be abandoned.
   */
  Iterator<String> keys(String prefix);

  /** Returns the number of entries. */
  long size();

  /** Removes the oldest entries until at most {@code maxEntries} are left. Follows each write. */
  void trim(long maxEntries);

  /** Removes every entry. */
  void clear();
}
