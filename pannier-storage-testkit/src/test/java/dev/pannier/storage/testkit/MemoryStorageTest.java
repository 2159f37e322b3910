package dev.pannier.storage.testkit;

import dev.pannier.ObjectSerializer;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageOptions;

final class MemoryStorageTest extends StorageContract {
  @Override
  protected Storage open(ObjectSerializer serializer, StorageOptions options) {
    return Storage.inMemory(serializer, options);
  }
}
