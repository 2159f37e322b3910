package dev.pannier.conformance.collections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.collect.testing.AnEnum;
import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.conformance.Portrait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import junit.framework.Test;
import junit.framework.TestFailure;
import junit.framework.TestResult;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * The JDK's collections break their contracts in a few small ways, which differ by release. So a
 * test that fails on a copy is run on the original too, and must fail there as well.
 */
final class CollectionContractsTest {
  private static final ObjectSerializer SERIALIZER =
      Pannier.builder().allow(AnEnum.class.getName()).build();

  private final Suites suites = new Subjects();

  @TestFactory
  Stream<DynamicTest> aCopyKeepsTheContractOfItsOriginal() {
    return suites.byName.entrySet().stream()
        .map(suite -> dynamicTest(suite.getKey(), () -> check(suite.getValue().get())));
  }

  /** Guava's suites stop at a few members; a guard against false lengths must pass true ones. */
  @TestFactory
  Stream<DynamicTest> aLargeCopyIsComplete() {
    return suites.largeByName.entrySet().stream()
        .map(large -> dynamicTest(large.getKey(), () -> checkLarge(large.getValue().get())));
  }

  private static void checkLarge(Object original) {
    assertThat(Portrait.of(copyOfSameClass(original))).isEqualTo(Portrait.of(original));
  }

  private void check(Test suite) {
    suites.copier = CollectionContractsTest::copyOfSameClass;
    List<TestFailure> failures = failuresOf(suite);
    suites.copier = original -> original;

    assertThat(failures)
        .filteredOn(failure -> failuresOf(failure.failedTest()).isEmpty())
        .isEmpty();
    assertThat(failures.size())
        .as("tests that the original fails too")
        .isLessThan(suite.countTestCases() / 10);
  }

  private static Object copyOfSameClass(Object original) {
    Object copy = SERIALIZER.deserialize(SERIALIZER.serialize(original));
    if (copy.getClass() != original.getClass()) {
      throw new AssertionError(original.getClass() + " came back as " + copy.getClass());
    }
    return copy;
  }

  private static List<TestFailure> failuresOf(Test test) {
    TestResult result = new TestResult();
    test.run(result);
    List<TestFailure> failures = new ArrayList<>(Collections.list(result.failures()));
    failures.addAll(Collections.list(result.errors()));
    return failures;
  }
}
