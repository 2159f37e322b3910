/** The Kryo set-up of the {@code "kryo"} format: which serializer each class gets. */
@NullMarked
package dev.pannier.kryo.internal.format;

import org.jspecify.annotations.NullMarked;
