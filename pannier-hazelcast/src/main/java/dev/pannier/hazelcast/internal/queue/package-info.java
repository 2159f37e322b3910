/** A queue: one entry that orders the messages, and a map for the large ones. */
@NullMarked
package dev.pannier.hazelcast.internal.queue;

import org.jspecify.annotations.NullMarked;
