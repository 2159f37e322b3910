/** The backend that keeps its bytes on the heap. */
@NullMarked
package dev.pannier.storage.internal.memory;

import org.jspecify.annotations.NullMarked;
