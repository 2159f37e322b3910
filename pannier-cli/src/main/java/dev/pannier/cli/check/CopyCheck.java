package dev.pannier.cli.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Compares a copy with its original: classes, fields, members, their order where it is defined, and
 * which objects are shared. It never calls {@code equals} on an application's class.
 *
 * <p>Transient fields are not compared. Nor is the state of a JDK object that shows none, such as a
 * lock or a comparator.
 */
public final class CopyCheck {
  private static final int MAX_PATH_STEPS = 12;

  /** Not a record, whose generated methods would recurse through the parents. */
  private static final class Pair {
    final Node original;
    final Node copy;
    final @Nullable Pair parent;
    final String step;

    Pair(Node original, Node copy, @Nullable Pair parent, String step) {
      this.original = original;
      this.copy = copy;
      this.parent = parent;
      this.step = step;
    }
  }

  private CopyCheck() {}

  /**
   * Returns where and how the copy differs, without quoting a value, or empty if it is faithful.
   */
  public static Optional<String> difference(@Nullable Object original, @Nullable Object copy) {
    Graph originalGraph = new Graph(original);
    Graph copyGraph = new Graph(copy);
    Fingerprints.assign(originalGraph, copyGraph);

    String rootName = original == null ? "null" : original.getClass().getSimpleName();
    Deque<Pair> pending = new ArrayDeque<>();
    pending.add(new Pair(originalGraph.root, copyGraph.root, null, rootName));
    while (!pending.isEmpty()) {
      Pair pair = pending.remove();
      String difference = difference(pair.original, pair.copy);
      if (difference != null) {
        return Optional.of(pathOf(pair) + " " + difference);
      }
      if (!pair.original.visited || !pair.copy.visited) {
        pair.original.visited = true;
        pair.copy.visited = true;
        addChildren(pair, pending);
      }
    }
    return Optional.empty();
  }

  private static @Nullable String difference(Node original, Node copy) {
    if (original.type != null && copy.label != null && original.type != copy.type) {
      return "is no longer a " + original.type.getTypeName();
    } else if (!Objects.equals(original.label, copy.label)) {
      return copy.label == null ? "is null" : "has another value";
    } else if (original.members.size() != copy.members.size()) {
      return "has " + copy.members.size() + " members instead of " + original.members.size();
    } else if (original.fields.size() != copy.fields.size()) {
      return "has other fields";
    }
    return copy.references < original.references ? "is no longer shared" : null;
  }

  private static void addChildren(Pair pair, Deque<Pair> pending) {
    for (int i = 0; i < pair.original.fields.size(); i++) {
      Node.Edge field = pair.original.fields.get(i);
      pending.add(new Pair(field.target(), pair.copy.fields.get(i).target(), pair, field.step()));
    }
    boolean ordered = pair.original.ordered;
    List<Node> originals = ordered ? pair.original.members : byFingerprint(pair.original.members);
    List<Node> copies = ordered ? pair.copy.members : byFingerprint(pair.copy.members);
    for (int i = 0; i < originals.size(); i++) {
      pending.add(new Pair(originals.get(i), copies.get(i), pair, ordered ? "[" + i + "]" : "[*]"));
    }
  }

  private static List<Node> byFingerprint(List<Node> members) {
    List<Node> sorted = new ArrayList<>(members);
    sorted.sort(Comparator.comparingLong(node -> node.fingerprint));
    return sorted;
  }

  private static String pathOf(Pair last) {
    List<String> steps = new ArrayList<>();
    for (Pair pair = last; pair != null; pair = pair.parent) {
      steps.add(pair.step);
    }
    Collections.reverse(steps);
    if (steps.size() > MAX_PATH_STEPS) {
      steps.subList(MAX_PATH_STEPS / 2, steps.size() - MAX_PATH_STEPS / 2).clear();
      steps.add(MAX_PATH_STEPS / 2, " ... ");
    }
    return String.join("", steps);
  }
}
