package dev.pannier.engine;

import static dev.pannier.engine.Copies.SERIALIZER;
import static dev.pannier.engine.Copies.copy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.LimitExceededException;
import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Collections that the JDK's own code reads, under guards that must not refuse honest data. */
final class ClosedCollectionsTest {
  static final class OwnMap extends HashMap<Object, Object> {}

  static final class Ordered extends LinkedHashMap<Object, Object> {
    Ordered(boolean byAccess) {
      super(4, 1, byAccess);
    }
  }

  static final class OwnList extends ArrayList<Object> {}

  static final class OwnTable extends Hashtable<Object, Object> {}

  record Point(int x, int y) {}

  static final class Failure extends Exception {
    Object detail;
  }

  @Test
  void aLengthNeedNotHaveItsBytesBesideIt() {
    Queue<Integer> queue = new PriorityBlockingQueue<>(IntStream.range(0, 5000).boxed().toList());

    assertThat(copy(queue)).hasSameElementsAs(queue);
    assertThat(copy(Collections.nCopies(5000, "a"))).isEqualTo(Collections.nCopies(5000, "a"));
  }

  @Test
  void aLengthWithoutBytesGetsLittleOfTheBudget() {
    ObjectSerializer frugal = Pannier.builder().maxAllocation(1 << 20).build();
    byte[] bytes = SERIALIZER.serialize(Collections.nCopies(100_000, "a"));

    assertThatThrownBy(() -> frugal.deserialize(bytes)).isInstanceOf(LimitExceededException.class);
  }

  @Test
  void valuesThatRepeatAreNotTakenForCollidingKeys() {
    List<Object> hashedToZero = List.of(0, "", 0L, new HashMap<>());
    OwnMap map = new OwnMap();
    // A key of another class leaves the map to the JDK.
    map.put("", 1);
    for (int i = 0; i < 20_000; i++) {
      map.put(i, hashedToZero.get(i % hashedToZero.size()));
    }

    assertThat(copy(map).equals(map)).isTrue();
  }

  @Test
  void aSubclassKeepsItsOrderAndKeysOfAnyKind() {
    for (boolean byAccess : new boolean[] {false, true}) {
      for (Object key : Arrays.asList("a", 1, null, List.of())) {
        Map<Object, Object> map = new Ordered(byAccess);
        map.put("b", map);
        map.put(key, null);

        Map<Object, Object> copy = copy(map);

        assertThat(copy.get("b") == copy).isTrue();
        assertThat(copy.keySet()).containsExactly(byAccess ? key : "b", byAccess ? "b" : key);
      }
    }
  }

  @Test
  void aFailureInsideASubclassHasItsPath() {
    OwnMap map = new OwnMap();
    map.put(1, Thread.currentThread());
    assertThatThrownBy(() -> copy(map)).hasMessageContaining("(at OwnMap[0].value)");
  }

  @Test
  void aSubclassIsNoWayRoundTheLimitOnHashing() {
    ObjectSerializer frugal = Pannier.builder(SERIALIZER).maxHashWork(100_000).build();
    Map<Object, Object> collidingRecords = new OwnMap();
    Map<Object, Object> collidingSlots = new OwnTable();
    for (int i = 0; i < 1500; i++) {
      collidingRecords.put(new Point(i, -31 * i), true);
      // The length of the table that the JDK makes for that many.
      collidingSlots.put(i * 2103, true);
    }
    List<Object> level = new OwnList();
    Set<Object> sharedMembers = new HashSet<>(List.of(level));
    for (int i = 0; i < 18; i++) {
      List<Object> next = new OwnList();
      Collections.addAll(level, next, next);
      level = next;
    }

    for (Object costly : List.of(collidingRecords, collidingSlots, sharedMembers)) {
      byte[] bytes = SERIALIZER.serialize(costly);
      assertThatThrownBy(() -> frugal.deserialize(bytes))
          .isInstanceOf(LimitExceededException.class);
    }
  }

  @Test
  void theBudgetPricesAValueAtAboutItsSize() {
    ObjectSerializer frugal = Pannier.builder(SERIALIZER).maxAllocation(1 << 20).build();
    List<Object> flags = new OwnList();
    flags.addAll(Collections.nCopies(100_000, true));
    List<Object> calendars = Stream.<Object>generate(GregorianCalendar::new).limit(3000).toList();

    assertThat(frugal.copy(flags)).hasSize(100_000);
    assertThatThrownBy(() -> frugal.copy(calendars)).isInstanceOf(LimitExceededException.class);
  }

  @Test
  void anExceptionMayHoldTheViewThatHoldsIt() {
    List<Object> view = Collections.checkedList(new ArrayList<>(), Object.class);
    Failure failure = new Failure();
    failure.detail = view;
    view.add(failure);

    List<Object> copy = copy(view);

    assertThat(((Failure) copy.get(0)).detail == copy).isTrue();
  }

  @Test
  void aCheckedViewOfAnEnumSetStaysLive() {
    Set<DayOfWeek> days = EnumSet.of(DayOfWeek.MONDAY);
    Set<DayOfWeek> view = Collections.checkedSet(days, DayOfWeek.class);

    for (List<Set<DayOfWeek>> both : List.of(List.of(view, days), List.of(days, view))) {
      List<Set<DayOfWeek>> copy = copy(new ArrayList<>(both));
      copy.get(0).add(DayOfWeek.FRIDAY);

      assertThat(copy.get(1)).containsExactly(DayOfWeek.MONDAY, DayOfWeek.FRIDAY);
    }
  }
}
