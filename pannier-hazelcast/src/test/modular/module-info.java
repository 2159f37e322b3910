module shop {
  requires dev.pannier.hazelcast;

  opens shop to
      dev.pannier;
}
