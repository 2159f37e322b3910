package dev.pannier.hazelcast.internal.queue;

import org.jspecify.annotations.Nullable;

/** A message's bytes if they are few, or else their key in the queue's {@link Bodies}. */
record Body(byte @Nullable [] bytes, @Nullable String key) {}
