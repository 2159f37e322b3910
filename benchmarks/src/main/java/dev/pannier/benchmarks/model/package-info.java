/**
 * The classes of the workloads. Most are beans, with private fields and a no-argument constructor,
 * since every contender is at its best with those. Their fields are null until they are filled.
 */
@NullUnmarked
package dev.pannier.benchmarks.model;

import org.jspecify.annotations.NullUnmarked;
