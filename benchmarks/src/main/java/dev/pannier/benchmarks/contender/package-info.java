/** The serializers that are compared, each set up as its users would. */
@NullMarked
package dev.pannier.benchmarks.contender;

import org.jspecify.annotations.NullMarked;
