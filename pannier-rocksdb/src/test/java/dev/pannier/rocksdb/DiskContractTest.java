package dev.pannier.rocksdb;

import dev.pannier.ObjectSerializer;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageOptions;
import dev.pannier.storage.testkit.StorageContract;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

final class DiskContractTest extends StorageContract {
  @TempDir Path directory;

  @Override
  protected Storage open(ObjectSerializer serializer, StorageOptions options) {
    return DiskStorage.open(directory, serializer, DiskOptions.defaults(), options);
  }
}
