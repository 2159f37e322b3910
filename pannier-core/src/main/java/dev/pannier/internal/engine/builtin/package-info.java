/** Codecs for common JDK types, on their public API. */
@NullMarked
package dev.pannier.internal.engine.builtin;

import org.jspecify.annotations.NullMarked;
