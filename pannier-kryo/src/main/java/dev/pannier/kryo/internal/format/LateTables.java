package dev.pannier.kryo.internal.format;

import dev.pannier.SerializationException;
import java.util.ArrayList;
import java.util.List;

/** Sets and maps whose keys were incomplete when they were read, and wait for a cycle to close. */
final class LateTables {
  /** A key's hash code may depend on another late table, which takes one more round to mend. */
  private static final int MAX_ROUNDS = 8;

  /** A collection and the contents that it is to get. */
  interface Table {
    int id();

    void refill();

    boolean findsItsKeys();

    SerializationException mergedKeys();
  }

  /** In the order in which they closed, so that the members of any one cycle are last. */
  private final ArrayList<Table> waiting = new ArrayList<>();

  void add(Table table) {
    waiting.add(table);
  }

  /** Fills the tables of the cycle whose first object has {@code id}. */
  void fillFrom(int id) {
    if (waiting.isEmpty()) {
      return;
    }
    List<Table> cycle = from(id);
    List<Table> wrong = cycle;
    for (int round = 0; !wrong.isEmpty(); round++) {
      if (round == MAX_ROUNDS) {
        throw wrong.get(0).mergedKeys();
      }
      wrong.forEach(Table::refill);
      wrong = cycle.stream().filter(table -> !table.findsItsKeys()).toList();
    }
    dropFrom(id);
  }

  void dropFrom(int id) {
    from(id).clear();
    if (waiting.isEmpty()) {
      waiting.trimToSize();
    }
  }

  private List<Table> from(int id) {
    int start = waiting.size();
    while (start > 0 && waiting.get(start - 1).id() >= id) {
      start--;
    }
    return waiting.subList(start, waiting.size());
  }
}
