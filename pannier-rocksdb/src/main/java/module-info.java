/** Stores and queues in a directory. Start at {@link dev.pannier.rocksdb.DiskStorage}. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("requires-automatic") // RocksDB's jar has no module name.
module dev.pannier.rocksdb {
  requires transitive dev.pannier.storage;
  requires rocksdbjni;
  requires static org.jspecify;

  exports dev.pannier.rocksdb;
}
