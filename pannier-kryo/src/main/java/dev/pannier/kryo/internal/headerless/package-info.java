/** An application's own Kryo set-up, byte for byte. */
@NullMarked
package dev.pannier.kryo.internal.headerless;

import org.jspecify.annotations.NullMarked;
