/** Connects Kryo instances to Pannier: the provider and the pool. */
@NullMarked
package dev.pannier.kryo.internal;

import org.jspecify.annotations.NullMarked;
