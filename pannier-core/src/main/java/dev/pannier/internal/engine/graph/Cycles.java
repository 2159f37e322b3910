package dev.pannier.internal.engine.graph;

import dev.pannier.internal.guard.Call;
import dev.pannier.internal.guard.HashWork;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The cycles that are open during a read, and the collections that wait for them to close.
 *
 * <p>This is the path-based search for strongly connected components, on ids. Each open cycle is a
 * range: from its root, which is an object still being read, to the last id given when something
 * last pointed into it. An object in the range may reach the root, and one outside cannot. A cycle
 * closes when its root is complete. A message without cycles never creates this class.
 */
final class Cycles {
  static final int NO_ROOT = -1;

  /** A member's hash may depend on another waiting collection, so one pass may not be enough. */
  private static final int MAX_PASSES = 4;

  private final Call call;

  /** Half-read keys may all collide; that must not use up the budget for the real fill. */
  private final HashWork provisionalWork;

  private int[] roots = new int[4];
  private int[] ends = new int[4];
  private int size;

  /** In the order of their completion. */
  private final List<Rehash> waiting = new ArrayList<>();

  private int provisionallyFilled;
  private int openGaps;
  private int idAfterLatestGap;

  Cycles(Call call) {
    this.call = call;
    this.provisionalWork = new HashWork(call.limits());
  }

  int innermostRoot() {
    return size == 0 ? NO_ROOT : roots[size - 1];
  }

  /** Returns whether an object that is just complete reaches one that is not. */
  boolean contains(int id) {
    return size > 0 && roots[size - 1] <= id && id < ends[size - 1];
  }

  /** Handles the usual reference, into the innermost cycle; false if it is another kind. */
  boolean extend(int target, int nextId) {
    if (!contains(target)) {
      return false;
    }
    ends[size - 1] = nextId;
    return true;
  }

  void reach(int target, boolean targetIsOpen, int nextId) {
    int found = Arrays.binarySearch(roots, 0, size, target);
    int cycle = found >= 0 ? found : -found - 2;
    if (cycle < 0 || target >= ends[cycle]) {
      if (!targetIsOpen) {
        return;
      }
      if (++cycle == roots.length) {
        roots = Arrays.copyOf(roots, 2 * cycle);
        ends = Arrays.copyOf(ends, 2 * cycle);
      }
      roots[cycle] = target;
    }
    ends[cycle] = nextId;
    size = cycle + 1;
  }

  void await(Rehash collection) {
    waiting.add(collection);
  }

  void gapOpened(int nextId) {
    openGaps++;
    idAfterLatestGap = nextId;
  }

  void gapsClosed(int gaps) {
    openGaps -= gaps;
  }

  /** Gives the waiting collections the best content possible, since code is about to see them. */
  void fillProvisionally() {
    for (; provisionallyFilled < waiting.size(); provisionallyFilled++) {
      waiting.get(provisionallyFilled).tryFill(provisionalWork);
    }
  }

  /** Prepares for code of the object with this id, which may look at all that was read inside. */
  void beforeUserCode(int id, boolean fieldsJustSet) {
    if (openGaps > 0 && idAfterLatestGap > id) {
      throw Pending.refusal();
    }
    if (fieldsJustSet) {
      // Its members may hash by those fields. Do it again for the nearest owner and for the root.
      for (int i = firstAfter(id); i < waiting.size(); i++) {
        Rehash collection = waiting.get(i);
        if ((collection.meetOwner() || id == innermostRoot()) && i < provisionallyFilled) {
          collection.tryFill(provisionalWork);
        }
      }
    }
    fillProvisionally();
  }

  boolean holdsShortCollection(int id) {
    for (int i = firstAfter(id); i < waiting.size(); i++) {
      if (waiting.get(i).isShort()) {
        return true;
      }
    }
    return false;
  }

  /** Closes the innermost cycle, and gives its collections their final content. */
  void close() {
    List<Rehash> closed = waiting.subList(firstAfter(roots[--size]), waiting.size());
    for (Rehash collection : closed) {
      collection.tryFill(provisionalWork);
    }
    boolean changed = !closed.isEmpty();
    for (int pass = 0; changed && pass < MAX_PASSES; pass++) {
      changed = false;
      for (Rehash collection : closed) {
        changed |= collection.repair(pass == 0 ? call.hashWork() : null);
      }
    }
    closed.clear();
    provisionallyFilled = Math.min(provisionallyFilled, waiting.size());
  }

  /** Returns where the collections start that are this object or inside it. */
  private int firstAfter(int id) {
    int first = waiting.size();
    while (first > 0 && waiting.get(first - 1).id() >= id) {
      first--;
    }
    return first;
  }
}
