/** Stores and queues in a directory. Start at {@link dev.pannier.rocksdb.DiskStorage}. */
@NullMarked
package dev.pannier.rocksdb;

import org.jspecify.annotations.NullMarked;
