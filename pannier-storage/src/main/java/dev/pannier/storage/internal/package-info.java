/** The typed layer, which is the same over every backend. */
@NullMarked
package dev.pannier.storage.internal;

import org.jspecify.annotations.NullMarked;
