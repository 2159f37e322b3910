/** Numbers, text and arrays to and from a buffer or a stream. Knows nothing of objects. */
@NullMarked
package dev.pannier.internal.engine.bytes;

import org.jspecify.annotations.NullMarked;
