/** What is serialized. */
@NullMarked
package dev.pannier.benchmarks.workload;

import org.jspecify.annotations.NullMarked;
