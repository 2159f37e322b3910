/** The questions that the benchmarks answer, and the tables that answer them. */
@NullMarked
package dev.pannier.benchmarks.suite;

import org.jspecify.annotations.NullMarked;
