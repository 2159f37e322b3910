/**
 * Pannier on a Hazelcast cluster. Start at {@link dev.pannier.hazelcast.HazelcastStorage} or {@link
 * dev.pannier.hazelcast.HazelcastSerialization}.
 */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("requires-transitive-automatic") // Hazelcast names its module in its manifest.
module dev.pannier.hazelcast {
  requires transitive com.hazelcast.core;
  requires transitive dev.pannier.storage;
  requires static org.jspecify;

  // Hazelcast does not start without these, and as an automatic module cannot ask for them.
  requires java.se;
  requires jdk.net;

  exports dev.pannier.hazelcast;

  // What travels to members is created there by reflection.
  opens dev.pannier.hazelcast.internal.query to
      com.hazelcast.core,
      dev.pannier;
  opens dev.pannier.hazelcast.internal.queue to
      com.hazelcast.core,
      dev.pannier;
  opens dev.pannier.hazelcast.internal.remote to
      com.hazelcast.core,
      dev.pannier;
  opens dev.pannier.hazelcast.internal.store to
      com.hazelcast.core,
      dev.pannier;
}
