package dev.pannier.benchmarks.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.pannier.benchmarks.workload.Workload;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

final class FloorTest {
  @Test
  void aResultIsSizedWithoutSharedConstants() throws Exception {
    double fresh = Floor.meanSize(100_000, i -> new Object[] {new long[10], null, null});
    double shared = Floor.meanSize(100_000, i -> new Object[] {new long[10], 1, TimeUnit.DAYS});

    // 96 bytes of longs and an array of 32, or of 40 where references are not compressed.
    assertThat(fresh).isBetween(124.0, 140.0);
    assertThat(shared).isCloseTo(fresh, within(4.0));
  }

  @Test
  void aCartHasADateAListAndThreeItemsWithTwoStringsEach() throws Exception {
    assertThat(Floor.ObjectCounter.count(Workload.CART.newValues()[0])).isEqualTo(12);
  }
}
