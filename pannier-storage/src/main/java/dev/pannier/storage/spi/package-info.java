/** What a place to keep bytes must do. Start at {@link dev.pannier.storage.spi.Backend}. */
@NullMarked
package dev.pannier.storage.spi;

import org.jspecify.annotations.NullMarked;
