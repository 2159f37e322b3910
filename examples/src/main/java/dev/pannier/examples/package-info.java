/** Takes orders through a persistent queue into a store. */
@NullMarked
package dev.pannier.examples;

import org.jspecify.annotations.NullMarked;
