package dev.pannier.hazelcast;

import dev.pannier.ObjectSerializer;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageOptions;
import dev.pannier.storage.testkit.StorageContract;

final class ClientContractTest extends StorageContract {
  @Override
  protected Storage open(ObjectSerializer serializer, StorageOptions options) {
    return Clusters.empty(Clusters.Shared.CLIENT, serializer, options);
  }
}
