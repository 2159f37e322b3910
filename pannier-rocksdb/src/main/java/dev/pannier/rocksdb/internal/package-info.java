/** The disk backend. {@link dev.pannier.rocksdb.internal.Keys} shows what is kept where. */
@NullMarked
package dev.pannier.rocksdb.internal;

import org.jspecify.annotations.NullMarked;
