/** Stores and queues of objects. Start at {@link dev.pannier.storage.Storage}. */
@NullMarked
package dev.pannier.storage;

import org.jspecify.annotations.NullMarked;
