/** Kryo behind an {@link dev.pannier.ObjectSerializer}. */
@NullMarked
package dev.pannier.kryo;

import org.jspecify.annotations.NullMarked;
