/** Puts any Kryo set-up under the allow list and the limits. */
@NullMarked
package dev.pannier.kryo.internal.guard;

import org.jspecify.annotations.NullMarked;
