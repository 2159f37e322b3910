/** Stores and queues on disk, beside Mule's and Tape's. */
@NullMarked
package dev.pannier.benchmarks.storage;

import org.jspecify.annotations.NullMarked;
