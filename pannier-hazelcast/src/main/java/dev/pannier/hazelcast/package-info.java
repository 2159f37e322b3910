/** Stores, queues and queries on a Hazelcast cluster, and Pannier as Hazelcast's serializer. */
@NullMarked
package dev.pannier.hazelcast;

import org.jspecify.annotations.NullMarked;
