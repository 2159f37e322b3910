package dev.pannier.rocksdb.internal;

import dev.pannier.storage.StorageException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;

/**
 * One atomic change. Its steps are arranged so that no lock is held while the disk is waited for:
 *
 * <ol>
 *   <li>{@link #stage} writes large values to their files.
 *   <li>Under the caller's locks, the change is put together and {@link #write} commits it.
 *   <li>{@link #finish} waits for the log's sync, and then deletes the files that were let go.
 * </ol>
 */
final class Commit implements AutoCloseable {
  private final Disk disk;
  private final long stamp;
  private final Set<Long> unused = new HashSet<>();
  private final List<Long> linked = new ArrayList<>();
  private final List<Long> released = new ArrayList<>();
  private final List<Runnable> afterWrite = new ArrayList<>();
  private @Nullable WriteBatch batch;
  private long freed;

  /** A value that is ready to be pointed to. */
  @SuppressWarnings("ArrayRecordComponent")
  record Staged(byte[] value, ValueFiles.@Nullable Pointer file) {}

  private interface Step {
    void addTo(WriteBatch batch) throws RocksDBException;
  }

  Commit(Disk disk) {
    this.disk = disk;
    this.stamp = disk.database.enter();
    try {
      disk.database.checkWritable();
    } catch (StorageException e) {
      disk.database.leave(stamp);
      throw e;
    }
  }

  List<Staged> stage(Collection<byte[]> values) {
    List<Staged> staged = new ArrayList<>(values.size());
    for (byte[] value : values) {
      ValueFiles.Pointer file = null;
      if (value.length >= ValueFiles.THRESHOLD) {
        file = disk.files.write(disk.sequence.next(), value);
        unused.add(file.number());
      }
      staged.add(new Staged(value, file));
    }
    if (!unused.isEmpty()) {
      disk.files.syncNames();
    }
    return staged;
  }

  void putRow(long owner, byte[] key, long number, long time, Staged value) {
    ValueFiles.Pointer file = value.file();
    put(key, Row.of(number, time, value.value(), file));
    if (file != null) {
      put(Keys.of(Keys.SHARED, Keys.FILE, file.number()), Keys.EMPTY);
      put(Keys.of(owner, Keys.FILE, file.number()), Keys.EMPTY);
      linked.add(file.number());
    }
  }

  void replaceValue(long owner, byte[] key, Row old, Staged value) {
    release(owner, key, old);
    putRow(owner, key, old.number(), old.time(), value);
  }

  void deleteRow(long owner, byte[] key) {
    Row old = disk.database.head(key);
    if (old != null) {
      release(owner, key, old);
    }
    delete(key);
  }

  /** Lets go of the value of a row that is being replaced or deleted. */
  void release(long owner, byte[] key, Row row) {
    freed += key.length + row.size();
    ValueFiles.Pointer file = row.file();
    if (file != null) {
      releaseFile(owner, file.number());
    }
  }

  private void releaseFile(long owner, long number) {
    deleteOnce(Keys.of(Keys.SHARED, Keys.FILE, number));
    deleteOnce(Keys.of(owner, Keys.FILE, number));
    released.add(number);
  }

  void deleteAllOf(long owner) {
    for (long number : disk.database.numbers(owner, Keys.FILE, 0, Integer.MAX_VALUE)) {
      releaseFile(owner, number);
    }
    byte[] from = Keys.firstOf(owner);
    byte[] to = Keys.firstOf(owner + 1);
    freed += disk.database.sizeBetween(from, to);
    add(changes -> changes.deleteRange(from, to));
  }

  void put(byte[] key, byte[] value) {
    add(changes -> changes.put(key, value));
  }

  void delete(byte[] key) {
    add(changes -> changes.delete(key));
  }

  /** Deletes a key that was put exactly once. The pair vanishes on meeting, with no tombstone. */
  void deleteOnce(byte[] key) {
    add(changes -> changes.singleDelete(key));
  }

  void addTo(byte[] counter, long amount) {
    add(changes -> changes.merge(counter, Keys.value(Long.reverseBytes(amount))));
  }

  /** Defers a change of what is kept in memory until the commit has succeeded. */
  void afterWrite(Runnable action) {
    afterWrite.add(action);
  }

  private void add(Step step) {
    if (batch == null) {
      batch = new WriteBatch();
    }
    try {
      step.addTo(batch);
    } catch (RocksDBException e) {
      throw disk.database.failedWrite(e);
    }
  }

  void write() {
    if (batch != null) {
      // From here on the files may be in use, even if the write seems to fail.
      linked.forEach(unused::remove);
      disk.waste.add(this, freed);
      disk.database.write(batch);
      afterWrite.forEach(Runnable::run);
    }
  }

  /** Waits even if nothing was written, since the caller's answer may rest on another's write. */
  void finish() {
    if (disk.sync) {
      disk.database.sync();
    }
    released.forEach(disk.files::delete);
  }

  /** For a change that a power cut may undo without harm. */
  void finishLazily() {
    if (!released.isEmpty()) {
      finish();
    }
  }

  @Override
  public void close() {
    try {
      if (batch != null) {
        batch.close();
      }
      unused.forEach(disk.files::delete);
    } finally {
      disk.database.leave(stamp);
    }
  }
}
