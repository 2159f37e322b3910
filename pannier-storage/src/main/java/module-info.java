/** Stores and queues of objects. Start at {@link dev.pannier.storage.Storage}. */
@org.jspecify.annotations.NullMarked
module dev.pannier.storage {
  requires transitive dev.pannier;
  requires static org.jspecify;

  exports dev.pannier.storage;
  exports dev.pannier.storage.spi;
}
