/** What a class holds, and how a stored definition maps onto it. */
@NullMarked
package dev.pannier.internal.engine.model;

import org.jspecify.annotations.NullMarked;
