/** The serializer: build one with {@link dev.pannier.Pannier#builder()} and share it. */
@NullMarked
package dev.pannier;

import org.jspecify.annotations.NullMarked;
