package dev.pannier.hazelcast.internal.store;

import dev.pannier.hazelcast.internal.remote.MergePolicy;

/** Keeps the later write. By default, the larger side's copy would win however old it was. */
public final class LatestWrite extends MergePolicy<byte[]> {
  @Override
  protected byte[] join(byte[] ofSmallerSide, byte[] ofLargerSide) {
    return Stamp.of(ofSmallerSide).age() > Stamp.of(ofLargerSide).age()
        ? ofSmallerSide
        : ofLargerSide;
  }
}
