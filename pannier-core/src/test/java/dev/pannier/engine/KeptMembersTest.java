package dev.pannier.engine;

import static dev.pannier.engine.Copies.copy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.*;
import org.junit.jupiter.api.Test;

final class KeptMembersTest {
  @Test
  void sortedSetKeepsItsTiesInOrder() {
    Set<String> ties =
        new TreeSet<>(
            (Comparator<String> & Serializable) (a, b) -> a.length() > b.length() ? 1 : -1);
    Collections.addAll(ties, "a", "b", "c", "dd");
    assertThat(new ArrayList<>(copy(ties))).isEqualTo(new ArrayList<>(ties));
  }

  @Test
  void sortedMapKeepsKeysThatHaveComeToCompareEqual() {
    Date moved = new Date(3);
    Map<Date, String> map = new TreeMap<>(Map.of(new Date(1), "a", new Date(2), "b", moved, "c"));
    for (long time : new long[] {2, 1}) {
      moved.setTime(time);
      assertThat(copy(map).values()).containsExactly("a", "b", "c");
    }
  }

  static final class ByRank implements Comparator<String>, Serializable {
    private static final long serialVersionUID = 1L;
    transient List<String> ranks;

    @Override
    public int compare(String a, String b) {
      return Integer.compare(ranks.indexOf(a), ranks.indexOf(b));
    }
  }

  @Test
  void comparatorMayGetItsStateAfterTheRead() {
    ByRank order = new ByRank();
    order.ranks = List.of("z", "m", "a");
    TreeSet<String> set = new TreeSet<>(order);
    Collections.addAll(set, "a", "z");

    TreeSet<String> copy = copy(set);
    ((ByRank) copy.comparator()).ranks = order.ranks;
    copy.add("m");
    assertThat(new ArrayList<>(copy)).isEqualTo(order.ranks);
  }

  @SuppressWarnings("serial")
  static final class LazyList extends ArrayList<String> {
    int loads;

    @Override
    public int size() {
      loads++;
      return super.size();
    }
  }

  @Test
  void lazySubclassIsNotAskedForItsMembers() {
    LazyList list = new LazyList();
    list.add("a");
    LazyList copy = copy(list);
    assertThat(list.loads).isZero();
    assertThat(copy.get(0)).isEqualTo("a");
  }

  static class Unsaved {
    Object held = "initial";
  }

  @SuppressWarnings("serial")
  static final class Saved extends Unsaved implements Serializable {}

  @SuppressWarnings("serial")
  static final class Unwilling implements Serializable {
    private void writeObject(ObjectOutputStream out) throws NotSerializableException {
      throw new NotSerializableException();
    }
  }

  @Test
  void fieldThatJavaLeavesOutMayHoldWhatRefusesToBeWritten() {
    Saved saved = new Saved();
    saved.held = new Unwilling();
    assertThat(copy(saved).held).isEqualTo("initial");
  }

  @Test
  void identityMapWhoseKeysWouldBecomeOneIsRefused() {
    IdentityHashMap<Object, Integer> map = new IdentityHashMap<>();
    map.put(new BigDecimal("1"), 1);
    map.put(new BigDecimal("1"), 2);
    assertThatThrownBy(() -> copy(map)).hasMessageContaining("told apart by identity");
  }

  @Test
  void identityMapKeepsEqualStringKeysApart() {
    IdentityHashMap<Object, Integer> map = new IdentityHashMap<>();
    for (int i = 0; i < 4; i++) {
      map.put(new String(new char[i / 2]), i);
    }
    assertThat(copy(map).values()).containsExactlyInAnyOrder(0, 1, 2, 3);
  }
}
