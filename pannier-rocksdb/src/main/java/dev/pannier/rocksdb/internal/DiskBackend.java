package dev.pannier.rocksdb.internal;

import static java.util.Objects.requireNonNull;

import dev.pannier.rocksdb.DiskOptions;
import dev.pannier.storage.StorageException;
import dev.pannier.storage.spi.Backend;
import dev.pannier.storage.spi.ByteQueue;
import dev.pannier.storage.spi.ByteStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Stores and queues in a directory. */
public final class DiskBackend implements Backend {
  private final Directory directory;
  private final Disk disk;
  private final InstantSource clock;
  private final Catalog<StoreRows> stores;
  private final Catalog<QueueRows> queues;

  /** A handler may still hold a message of a queue that is gone, so its id must not come back. */
  private final AtomicLong firstMessageId = new AtomicLong(1);

  private volatile @Nullable Watcher watcher;

  private DiskBackend(Directory directory, Disk disk, InstantSource clock) {
    this.directory = directory;
    this.disk = disk;
    this.clock = clock;
    Database database = disk.database;
    stores = new Catalog<>(disk, Keys.STORE, id -> new StoreRows(database, id));
    queues =
        new Catalog<>(disk, Keys.QUEUE, id -> new QueueRows(database, id, firstMessageId.get()));
    if (database.isWritable()) {
      queues.names().forEach(name -> queueNamed(name).recover());
    }
  }

  public static Backend open(Path path, DiskOptions options, InstantSource clock) {
    // An interrupt would close the channels that opening uses.
    boolean interrupted = Thread.interrupted();
    try {
      Directory directory =
          options.readOnly() ? Directory.forReading(path) : Directory.forWriting(path);
      try {
        return open(directory, options, clock);
      } catch (IOException | RuntimeException | Error e) {
        directory.close();
        throw e;
      }
    } catch (IOException e) {
      throw new StorageException("Could not open " + path + ": " + e, e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static Backend open(Directory directory, DiskOptions options, InstantSource clock)
      throws IOException {
    Database database = Database.open(directory, options);
    try {
      if (directory.isNew) {
        directory.recordLayout();
      }
      return new DiskBackend(directory, new Disk(directory, database, options), clock);
    } catch (IOException | RuntimeException | Error e) {
      database.close(() -> {});
      throw e;
    }
  }

  @Override
  public ByteStore store(String name) {
    stores.register(name);
    return storeNamed(name);
  }

  @Override
  public ByteQueue queue(String name) {
    queues.register(name);
    return queueNamed(name);
  }

  private DiskStore storeNamed(String name) {
    return new DiskStore(disk, stores, clock, name);
  }

  private DiskQueue queueNamed(String name) {
    return new DiskQueue(this, disk, queues, name);
  }

  @Override
  public Set<String> storeNames() {
    return stores.names();
  }

  @Override
  public Set<String> queueNames() {
    return queues.names();
  }

  @Override
  public boolean dropStore(String name) {
    return storeNamed(name).discard(false);
  }

  @Override
  public boolean dropQueue(String name) {
    return queueNamed(name).drop();
  }

  void retireIdsBelow(long id) {
    firstMessageId.accumulateAndGet(id, Math::max);
  }

  @Override
  public void watch(Watcher watcher) {
    this.watcher = watcher;
  }

  Watcher watcher() {
    return requireNonNull(watcher);
  }

  @Override
  public long now() {
    return clock.millis();
  }

  @Override
  public void maintain() {
    if (!disk.database.isReadOnly()) {
      disk.database.checkWritable();
      stores.names().forEach(name -> storeNamed(name).trim(Long.MAX_VALUE));
      disk.waste.reclaimIfQuiet();
    }
  }

  @Override
  public void close() {
    try (directory) {
      disk.close();
    } catch (IOException e) {
      throw new StorageException("Could not unlock " + directory.path + ": " + e, e);
    }
  }
}
