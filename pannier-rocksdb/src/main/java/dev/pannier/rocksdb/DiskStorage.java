package dev.pannier.rocksdb;

import dev.pannier.ObjectSerializer;
import dev.pannier.rocksdb.internal.DiskBackend;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageException;
import dev.pannier.storage.StorageOptions;
import java.nio.file.Path;

/**
 * Opens a {@link Storage} in a directory, with nothing else to set up.
 *
 * <pre>{@code
 * try (Storage storage = DiskStorage.open(Path.of("data"), serializer)) {
 *   storage.store("orders", Order.class).put("o-1", order);
 * }
 * }</pre>
 *
 * <p>When a call that changes something returns, the change survives a kill or a power cut. Threads
 * that write at the same time share one disk sync. After a failed write to the log, as on a full
 * disk, the storage can still be read, and refuses changes until it is opened again.
 *
 * <p>One process at a time may write to a directory, which must be on a local file system. Any
 * number may {@linkplain #openReadOnly look at it} meanwhile.
 */
public final class DiskStorage {
  private DiskStorage() {}

  /**
   * Opens the storage in a directory, and creates both if need be.
   *
   * @throws StorageException if the directory is open for writing elsewhere, has a layout that this
   *     version does not know, is damaged or cannot be written
   */
  public static Storage open(Path directory, ObjectSerializer serializer) {
    return open(directory, serializer, DiskOptions.defaults());
  }

  /** Like {@link #open(Path, ObjectSerializer)}, with options. */
  public static Storage open(Path directory, ObjectSerializer serializer, DiskOptions disk) {
    return open(directory, serializer, disk, StorageOptions.defaults());
  }

  /** Like {@link #open(Path, ObjectSerializer, DiskOptions)}, with a clock or a listener. */
  public static Storage open(
      Path directory, ObjectSerializer serializer, DiskOptions disk, StorageOptions options) {
    if (directory == null || serializer == null || disk == null || options == null) {
      throw new IllegalArgumentException("The directory, serializer and options must not be null");
    }
    return Storage.on(DiskBackend.open(directory, disk, options.clock()), serializer, options);
  }

  /**
   * Opens a directory as {@link DiskOptions#readOnly(boolean)} describes.
   *
   * @throws StorageException if it holds no storage
   */
  public static Storage openReadOnly(Path directory, ObjectSerializer serializer) {
    return open(directory, serializer, DiskOptions.defaults().readOnly(true));
  }
}
