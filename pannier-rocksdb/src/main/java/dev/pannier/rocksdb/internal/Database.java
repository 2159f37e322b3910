package dev.pannier.rocksdb.internal;

import dev.pannier.rocksdb.DiskOptions;
import dev.pannier.storage.StorageClosedException;
import dev.pannier.storage.StorageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rocksdb.FlushOptions;
import org.rocksdb.Range;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.SizeApproximationFlag;
import org.rocksdb.Slice;
import org.rocksdb.Status.Code;
import org.rocksdb.WriteBatch;
import org.rocksdb.util.Environment;

/**
 * RocksDB, made safe to close and to fail.
 *
 * <p>Using a closed native handle would crash the JVM. So every method here runs between {@link
 * #enter} and {@link #leave}, once for each call of the backend, and closing waits for those calls.
 * No iterator outlives one.
 */
final class Database {
  static final String SALVAGE_ADVICE =
      ". Restore the directory from a copy, or if its log is damaged, see DiskOptions.salvage(true)";

  /** Without syncs, the roster is looked at this often, which a write does not feel. */
  private static final int WRITES_PER_ROSTER_UPDATE = 64;

  private final Path path;
  private final Path location;

  private final Tuning tuning;
  private final boolean readOnly;
  private final boolean syncs;
  private final GroupSync log = new GroupSync(this::syncLog);
  private final StampedLock gate = new StampedLock();
  private final @Nullable LogMirror mirror;
  private final LogRoster roster;

  /** Taken only by a reader, whose database is replaced when it cannot catch up. */
  private final ReadWriteLock replacing = new ReentrantReadWriteLock();

  private volatile RocksDB db;
  private long oldestLog;
  private volatile boolean closed;
  private volatile @Nullable Exception failure;

  private interface Read<R extends @Nullable Object> {
    R from(RocksDB db) throws RocksDBException;
  }

  /** RocksDB found that a block does not match its checksum. */
  static final class DamageException extends StorageException {
    private static final long serialVersionUID = 1L;

    DamageException(String message, Throwable cause) {
      super(message, cause);
    }
  }

  private Database(Directory directory, RocksDB db, Tuning tuning, DiskOptions disk)
      throws IOException, RocksDBException {
    this.path = directory.path;
    this.location = directory.database();
    this.db = db;
    this.tuning = tuning;
    this.readOnly = disk.readOnly();
    this.syncs = disk.sync();
    this.oldestLog = LogFiles.oldestNeeded(db);
    this.roster = new LogRoster(location, db, syncs);
    // Elsewhere it has not been measured, and Windows could not delete a log that it reads.
    boolean mirrored = disk.sync() && !readOnly && Environment.isUnix();
    this.mirror = mirrored ? new LogMirror(location, new RocksLog()) : null;
    if (!mirrored && !readOnly) {
      LogMirror.delete(location); // After a salvage, a new log may have the number of its old one.
    }
  }

  static Database open(Directory directory, DiskOptions disk) throws IOException {
    NativeLibrary.load();
    Tuning tuning = new Tuning(disk, directory.isNew);
    Path location = directory.database();
    RocksDB db = null;
    try {
      if (!directory.isNew) {
        prepareLog(directory, disk);
      }
      db =
          disk.readOnly()
              ? Look.open(tuning, location)
              : RocksDB.open(tuning.options, location.toString());
      return new Database(directory, db, tuning, disk);
    } catch (IOException | RuntimeException e) {
      if (db != null) {
        db.close();
      }
      tuning.close();
      throw e;
    } catch (RocksDBException e) {
      if (db != null) {
        db.close();
      }
      tuning.close();
      if (("" + e.getMessage()).contains("While lock file")) {
        throw Directory.inUse(directory.path, e);
      }
      String advice = isDamage(e) && !disk.salvage() ? SALVAGE_ADVICE : "";
      throw new StorageException(
          "Could not open " + directory.path + ": " + e.getMessage() + advice, e);
    }
  }

  /** RocksDB opens a log that is short or gone without a word, so this must come first. */
  private static void prepareLog(Directory directory, DiskOptions disk)
      throws IOException, RocksDBException {
    Path location = directory.database();
    // It begins a new file before it deletes the last one, and keeps one when it closes.
    if (!disk.salvage() && LogFiles.numbers(location).isEmpty()) {
      throw new StorageException(
          location + " has no .log file, which held the latest changes" + SALVAGE_ADVICE);
    }
    if (!disk.readOnly()) {
      LogMirror.restore(location, disk.salvage());
    } else if (!disk.salvage() && LogMirror.isAheadOfLog(location)) {
      throw new StorageException(
          directory.path
              + " has changes to recover, as after a power cut. Open it for writing once, or look"
              + " without them through DiskOptions.salvage(true)");
    }
    if (!disk.salvage()) {
      checkRoster(location, disk);
    }
  }

  private static void checkRoster(Path location, DiskOptions disk)
      throws IOException, RocksDBException {
    List<Long> absent = LogRoster.absent(location);
    if (absent.isEmpty()) {
      return;
    }
    // Only a look, so that the file can still be put back.
    try (Tuning tuning = new Tuning(disk.readOnly(true), false);
        RocksDB db = Look.open(tuning, location)) {
      for (long number : absent) {
        if (number >= LogFiles.oldestNeeded(db)) {
          throw new StorageException(
              LogFiles.path(location, number)
                  + " is missing, and held changes that were acknowledged"
                  + SALVAGE_ADVICE);
        }
      }
    }
  }

  long enter() {
    long stamp = gate.tryReadLock();
    if (stamp == 0 || closed) {
      if (stamp != 0) {
        leave(stamp);
      }
      throw new StorageClosedException();
    }
    return stamp;
  }

  void leave(long stamp) {
    gate.unlockRead(stamp);
  }

  <R> R reading(Supplier<R> action) {
    long stamp = enter();
    try {
      return action.get();
    } finally {
      leave(stamp);
    }
  }

  byte @Nullable [] get(byte[] key) {
    return this.<byte @Nullable []>read(open -> open.get(key));
  }

  private <R extends @Nullable Object> R read(Read<R> read) {
    if (readOnly) {
      replacing.readLock().lock();
    }
    try {
      return read.from(db);
    } catch (RocksDBException e) {
      throw failedRead(e);
    } finally {
      if (readOnly) {
        replacing.readLock().unlock();
      }
    }
  }

  /** A key whose block is damaged may be there, so it counts. */
  boolean contains(byte[] key) {
    try {
      return head(key) != null;
    } catch (DamageException e) {
      return true;
    }
  }

  /** Returns a row without copying its value. */
  @Nullable Row head(byte[] key) {
    byte[] head = new byte[Row.HEAD];
    int size = read(open -> open.get(key, head));
    return size == RocksDB.NOT_FOUND ? null : Row.parse(head, size);
  }

  /** Visits the keys from one, and before another, for as long as the visitor returns true. */
  void scan(byte[] from, byte[] to, Predicate<RocksIterator> visitor) {
    read(
        open -> {
          // The bound keeps a seek from walking over other ranges' deletions.
          try (Slice bound = new Slice(to);
              ReadOptions options = new ReadOptions().setIterateUpperBound(bound);
              RocksIterator at = open.newIterator(options)) {
            at.seek(from);
            while (at.isValid() && visitor.test(at)) {
              at.next();
            }
            at.status();
            return true;
          }
        });
  }

  /**
   * Returns up to {@code max} of the numbers that follow a kind in its keys, above {@code last}.
   */
  List<Long> numbers(long owner, char kind, long last, int max) {
    List<Long> numbers = new ArrayList<>();
    scan(
        Keys.of(owner, kind, last + 1),
        Keys.endOf(Keys.of(owner, kind)),
        at -> numbers.add(Keys.number(at.key(), 0)) && numbers.size() < max);
    return numbers;
  }

  /** Lets a reader see what the writer has done since. A writer has seen it. */
  void refresh() {
    if (!readOnly) {
      return;
    }
    replacing.writeLock().lock();
    try {
      if (!Look.catchUp(db, location, oldestLog)) {
        oldestLog = -1; // If this fails, the next call starts over too.
        RocksDB stale = db;
        db = Look.open(tuning, location);
        stale.close();
        oldestLog = LogFiles.oldestNeeded(db);
      }
    } catch (RocksDBException | IOException e) {
      throw failedRead(e);
    } finally {
      replacing.writeLock().unlock();
    }
  }

  boolean isReadOnly() {
    return readOnly;
  }

  boolean isWritable() {
    return !readOnly && failure == null;
  }

  void checkWritable() {
    if (readOnly) {
      throw new StorageException(path + " was opened read-only, so it cannot be changed");
    }
    Exception earlier = failure;
    if (earlier != null) {
      throw failedWrite(earlier);
    }
  }

  /** The commit point: after this the changes are visible, and survive the death of the process. */
  void write(WriteBatch batch) {
    checkWritable();
    try {
      db.write(tuning.writing, batch);
      if (log.countWrite() % WRITES_PER_ROSTER_UPDATE == 0 && !syncs) {
        roster.update();
      }
    } catch (RocksDBException e) {
      throw failedWrite(e);
    }
  }

  void put(byte[] key, byte[] value) {
    try (WriteBatch batch = new WriteBatch()) {
      batch.put(key, value);
      write(batch);
    } catch (RocksDBException e) {
      throw failedWrite(e);
    }
  }

  void putDurably(byte[] key, byte[] value) {
    put(key, value);
    sync();
  }

  /** Returns once all that has been written survives a power cut. */
  void sync() {
    log.await();
  }

  private void syncLog() {
    // A sync that follows a failed one may report success for data that the system has dropped.
    checkWritable();
    try {
      if (mirror == null) {
        db.syncWal();
      } else {
        mirror.sync();
      }
      roster.update();
    } catch (RocksDBException | IOException e) {
      throw failedWrite(e);
    }
  }

  StorageException failedWrite(Exception e) {
    failure = e;
    return new StorageException(
        ("Could not write to %s: %s. All that was acknowledged is safe. Free some space or mend the"
                + " disk, then close the storage and open it again")
            .formatted(path, e.getMessage()),
        e);
  }

  private StorageException failedRead(Exception e) {
    String message = "Could not read " + path + ": " + e.getMessage();
    return isDamage(e) ? new DamageException(message, e) : new StorageException(message, e);
  }

  private static boolean isDamage(Exception failure) {
    return failure instanceof RocksDBException e
        && e.getStatus() != null
        && e.getStatus().getCode() == Code.Corruption;
  }

  long sizeBetween(byte[] from, byte[] to) {
    try (Slice start = new Slice(from);
        Slice end = new Slice(to)) {
      return db.getApproximateSizes(
              List.of(new Range(start, end)),
              SizeApproximationFlag.INCLUDE_FILES,
              SizeApproximationFlag.INCLUDE_MEMTABLES)[0];
    }
  }

  long writes() {
    return log.writes();
  }

  long sizeOfTables() {
    try {
      return db.getLongProperty("rocksdb.live-sst-files-size");
    } catch (RocksDBException e) {
      throw failedRead(e);
    }
  }

  void compact() {
    try {
      db.compactRange(db.getDefaultColumnFamily(), null, null, tuning.compacting);
    } catch (RocksDBException e) {
      throw new StorageException("Could not compact " + path + ": " + e.getMessage(), e);
    }
  }

  /** Refuses new calls, waits for the others, and closes after a last chance to write. */
  void close(Runnable lastWrites) {
    closed = true;
    tuning.compacting.setCanceled(true);
    gate.asWriteLock().lock();
    try (tuning;
        RocksDB last = db;
        mirror;
        FlushOptions flushing = new FlushOptions().setWaitForFlush(true)) {
      if (isWritable()) {
        lastWrites.run();
        last.flush(flushing); // Leaves no log to replay.
        roster.update();
        if (mirror != null) {
          mirror.close();
        }
        LogMirror.delete(location);
      }
    } catch (RocksDBException | IOException e) {
      throw failedWrite(e);
    }
  }

  private final class RocksLog implements LogMirror.Log {

    @Override
    public long generation() throws IOException {
      try {
        return LogFiles.generation(db);
      } catch (RocksDBException e) {
        throw new IOException(e.getMessage(), e);
      }
    }

    @Override
    public void sync() throws IOException {
      try {
        db.syncWal();
      } catch (RocksDBException e) {
        throw new IOException(e.getMessage(), e);
      }
    }
  }
}
