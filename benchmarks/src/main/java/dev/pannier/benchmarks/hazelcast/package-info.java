/** Pannier on Hazelcast, beside what Hazelcast offers itself. */
@NullMarked
package dev.pannier.benchmarks.hazelcast;

import org.jspecify.annotations.NullMarked;
