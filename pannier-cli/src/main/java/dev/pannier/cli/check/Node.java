package dev.pannier.cli.check;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One object of a graph, reduced to what a faithful copy has to keep. */
final class Node {
  /** A reference, with the step that it adds to a path, such as {@code .name} or {@code [2]}. */
  record Edge(String step, Node target) {}

  /** What the object is, apart from its references. Compared with {@code equals}. */
  final @Nullable Object label;

  /** The class that the copy must have, or null if that is an implementation detail. */
  final @Nullable Class<?> type;

  final List<Edge> fields = new ArrayList<>(0);

  /** The elements of an array or a collection, or the entries of a map. */
  final List<Node> members = new ArrayList<>(0);

  /** Whether the order of the members is part of the value. */
  boolean ordered = true;

  /** How many references lead here. Stays zero for an immutable value, which may be duplicated. */
  int references;

  /** A hash of all that can be reached from here, whatever the hash order. */
  long fingerprint;

  boolean visited;

  Node(@Nullable Object label, @Nullable Class<?> type) {
    this.label = label;
    this.type = type;
  }
}
