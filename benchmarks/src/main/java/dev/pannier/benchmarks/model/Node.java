package dev.pannier.benchmarks.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A node of a graph with cycles. */
public final class Node implements Serializable {
  private static final long serialVersionUID = 1L;

  private String label;
  private Node parent;
  private List<Node> links;

  /** Returns the root of a tree of links, in which each node also links to one or two at random. */
  public static Node randomGraph(Random random, int nodeCount) {
    List<Node> nodes = new ArrayList<>();
    for (int i = 0; i < nodeCount; i++) {
      Node node = new Node();
      node.label = Texts.digits(random, "node-", 3);
      node.links = new ArrayList<>();
      if (i > 0) {
        node.parent = nodes.get(random.nextInt(i));
        node.parent.links.add(node);
      }
      nodes.add(node);
    }
    for (Node node : nodes) {
      for (int i = random.nextInt(1, 3); i > 0; i--) {
        node.links.add(nodes.get(random.nextInt(nodeCount)));
      }
    }
    return nodes.get(0);
  }
}
