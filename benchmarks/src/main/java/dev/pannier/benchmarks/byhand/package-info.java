/**
 * A yardstick: the native format written out for four workloads, to show how fast generated code
 * could be. It has to follow every change to the format.
 */
@NullUnmarked
package dev.pannier.benchmarks.byhand;

import org.jspecify.annotations.NullUnmarked;
