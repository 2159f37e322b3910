/** The command behind {@code bin/benchmark}. */
@NullMarked
package dev.pannier.benchmarks;

import org.jspecify.annotations.NullMarked;
