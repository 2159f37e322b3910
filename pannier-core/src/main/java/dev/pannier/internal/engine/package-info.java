/** The native format: its entry points, and the choice of a codec for each class. */
@NullMarked
package dev.pannier.internal.engine;

import org.jspecify.annotations.NullMarked;
