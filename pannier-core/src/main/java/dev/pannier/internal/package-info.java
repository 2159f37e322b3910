/** A serializer's settings, as every layer sees them. Nothing below this package is API. */
@NullMarked
package dev.pannier.internal;

import org.jspecify.annotations.NullMarked;
