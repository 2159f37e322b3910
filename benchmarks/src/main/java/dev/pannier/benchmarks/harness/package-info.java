/** Checks and times a contender, in a JVM of its own. */
@NullMarked
package dev.pannier.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
