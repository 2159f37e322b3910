/** A store: one map, whose values are bytes. */
@NullMarked
package dev.pannier.hazelcast.internal.store;

import org.jspecify.annotations.NullMarked;
