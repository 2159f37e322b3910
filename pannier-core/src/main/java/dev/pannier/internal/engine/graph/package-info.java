/** The state of one write or read: references, cycles, depth and the path to a failure. */
@NullMarked
package dev.pannier.internal.engine.graph;

import org.jspecify.annotations.NullMarked;
