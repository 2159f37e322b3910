package dev.pannier.cli.check;

import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives corresponding nodes of two graphs the same fingerprint, so that the members of hash
 * collections can be paired even if they are hashed by identity and lie on cycles.
 *
 * <p>This is colour refinement: each round mixes the fingerprints of a node's neighbours into its
 * own, until a round tells no more nodes apart.
 */
final class Fingerprints {
  /** A chain of like nodes would take a round for each link. */
  private static final int MAX_ROUNDS = 64;

  private Fingerprints() {}

  static void assign(Graph original, Graph copy) {
    List<Node> nodes = Stream.concat(original.nodes.stream(), copy.nodes.stream()).toList();
    if (nodes.stream().allMatch(node -> node.ordered)) {
      return;
    }
    for (Node node : nodes) {
      node.fingerprint = mix(hashOf(node.label), node.references);
    }
    long distinctBefore = 0;
    for (int round = 0; round < MAX_ROUNDS; round++) {
      long[] next = nodes.stream().mapToLong(Fingerprints::refine).toArray();
      for (int i = 0; i < next.length; i++) {
        nodes.get(i).fingerprint = next[i];
      }
      long distinct = Arrays.stream(next).sorted().distinct().count();
      if (distinct == distinctBefore) {
        return;
      }
      distinctBefore = distinct;
    }
  }

  /** Members whose hashes collide, as those of "Aa" and "BB" do, are told apart by their text. */
  private static long hashOf(@Nullable Object label) {
    return label instanceof String
            || label instanceof Number
            || label instanceof Temporal
            || label instanceof UUID
        ? label.toString().chars().asLongStream().reduce(0, Fingerprints::mix)
        : Objects.hashCode(label);
  }

  private static long refine(Node node) {
    long result = node.fingerprint;
    for (Node.Edge field : node.fields) {
      result = mix(result, field.target().fingerprint);
    }
    // A copy of a set may have an order that the set lacked, so only a sequence's order counts.
    boolean sequence = node.label == List.class || (node.type != null && node.type.isArray());
    long members = 0;
    for (Node member : node.members) {
      members = sequence ? mix(members, member.fingerprint) : members + mix(0, member.fingerprint);
    }
    return mix(result, members);
  }

  private static long mix(long left, long right) {
    long mixed = (Long.rotateLeft(left, 23) + right + 1) * 0x9E3779B97F4A7C15L;
    return mixed ^ (mixed >>> 29);
  }
}
