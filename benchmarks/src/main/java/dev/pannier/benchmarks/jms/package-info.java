/** Messages per second through an embedded broker. */
@NullMarked
package dev.pannier.benchmarks.jms;

import org.jspecify.annotations.NullMarked;
