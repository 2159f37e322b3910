package dev.pannier.benchmarks.harness;

import static dev.pannier.benchmarks.workload.Workload.CHANGED;
import static dev.pannier.benchmarks.workload.Workload.EXCEPTIONS;
import static dev.pannier.benchmarks.workload.Workload.GUAVA;
import static dev.pannier.benchmarks.workload.Workload.HOOKS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.function.Predicate.not;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.contender.Serializer;
import dev.pannier.benchmarks.model.Cart;
import dev.pannier.benchmarks.workload.Workload;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class EntrantTest {
  @ParameterizedTest
  @EnumSource(names = {"PANNIER", "PANNIER_STREAM", "PANNIER_JAVA", "FORY", "JAVA"})
  void copiesEveryWorkload(Contender contender) {
    for (Workload workload : Workload.all()) {
      assertThat(Entrant.of(contender).fault(workload)).as("%s", workload).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = "PANNIER_(KRYO|DEFLATE|GZIP|LZ4|ZSTD)")
  void everyFormatAndCompressionIsOnTheClassPath(Contender contender) {
    assertThat(Entrant.of(contender).fault(Workload.CARTS10K)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"PANNIER", "FORY", "JAVA"})
  void copiesTheUnseenWorkloads(Contender contender) {
    assertThat(Workload.unseen())
        .hasSize(6)
        .allSatisfy(workload -> assertThat(Entrant.of(contender).fault(workload)).isEmpty());
  }

  @Test
  void aFastestModeDoesNeitherFurtherNorUnseenWorkloads() {
    for (Workload workload : List.of(Workload.ORDERS, Workload.SESSION)) {
      assertThat(Entrant.of(Contender.KRYO_FASTEST).fault(workload))
          .hasValue("this mode needs registration, which further and unseen classes do not get");
    }
  }

  @Test
  void pannierCopiesTheFurtherWorkloads() {
    for (Workload workload : Workload.further()) {
      assertThat(Entrant.of(Contender.PANNIER).fault(workload)).as("%s", workload).isEmpty();
    }
  }

  @Test
  void aThrownExceptionHasTheSameRealStackForEveryCaller() {
    Throwable thrown = (Throwable) Workload.THROWN.newValues()[0];

    assertThat(thrown.getCause().getSuppressed()).hasSize(1);
    assertThat(thrown.getCause().getStackTrace())
        .anyMatch(frame -> "java.base".equals(frame.getModuleName()))
        .noneMatch(frame -> frame.getClassName().contains("EntrantTest"));
  }

  @ParameterizedTest
  @EnumSource(names = {"STREAMS", "COPY", "FILES"})
  void everyInterfaceMakesARealCopy(Operation operation) {
    for (Contender contender : List.of(Contender.PANNIER, Contender.FORY)) {
      Entrant entrant = Entrant.of(contender);
      Object cart = Workload.CART.newValues()[0];

      assertThat(entrant.fault(Workload.GRAPH, operation)).as("%s", contender).isEmpty();
      assertThat(operation.route(entrant.serializerFor(Workload.CART)).roundTrip(cart))
          .isNotSameAs(cart)
          .hasToString(cart.toString());
    }
  }

  @Test
  void threadsShareOnlyWhatIsThreadSafe() {
    assertThat(Entrant.of(Contender.FORY).fault(Workload.CART, Operation.THREADS)).isEmpty();
    assertThat(Entrant.of(Contender.FORY_FASTEST).fault(Workload.CART, Operation.THREADS))
        .hasValue("not set up for threads");
  }

  @Test
  void theYardstickDoesItsFourWorkloadsAndNoOthers() {
    assertThat(Workload.all().stream().filter(not(failures(Contender.BY_HAND)::contains)))
        .containsExactly(Workload.CART, Workload.MEDIA, Workload.NUMBERS, Workload.TEXT);
  }

  @Test
  void theOtherPeersFailOnlyWhereTheyAreKnownTo() {
    assertThat(failures(Contender.FORY_FASTEST)).containsExactly(CHANGED);
    assertThat(failures(Contender.KRYO)).containsExactly(HOOKS, EXCEPTIONS, GUAVA);
    assertThat(failures(Contender.KRYO_FASTEST)).containsExactly(HOOKS, EXCEPTIONS, GUAVA, CHANGED);
  }

  @Test
  void aWrongCopyIsAFault() {
    assertThat(Entrant.of(Contender.KRYO).fault(HOOKS))
        .hasValue("wrong copy: State.transientLimits is null");
  }

  @Test
  void kryosFastestModeHasEveryClassRegistered() {
    Entrant entrant = Entrant.of(Contender.KRYO_FASTEST);
    for (Workload workload : Workload.all()) {
      if (entrant.fault(workload).isEmpty()) {
        byte[] message = entrant.serializerFor(workload).write(workload.newValues()[0]);
        assertThat(new String(message, ISO_8859_1)).doesNotContain("dev.pannier", "java.");
      }
    }
  }

  @Test
  void changedClassesGoFromOneVersionToTheOtherAndBack() {
    Serializer serializer = Entrant.of(Contender.JAVA).serializerFor(CHANGED);

    Object next = serializer.roundTrip(CHANGED.newValues()[0]);
    String message = new String(serializer.write(next), ISO_8859_1);

    assertThat(next).isNotInstanceOf(Cart.class);
    assertThat(message).contains("model.Item", "discount").doesNotContain("inStock");
    assertThat(serializer.roundTrip(next)).isInstanceOf(Cart.class);
  }

  @Test
  void aWriteIsTimedOnObjectsThatWereNeverWritten() {
    SerializerBenchmark.Work work = new SerializerBenchmark.Work();
    work.contender = Contender.JAVA;
    work.workload = Workload.CART;
    work.prepare();
    Object[] written = work.values.clone();

    new SerializerBenchmark.FreshValues().renew(work);

    assertThat(work.values).doesNotContainAnyElementsOf(Arrays.asList(written));
    assertThat(Arrays.toString(work.values)).isEqualTo(Arrays.toString(written));
  }

  private static List<Workload> failures(Contender contender) {
    return Workload.all().stream()
        .filter(workload -> Entrant.of(contender).fault(workload).isPresent())
        .toList();
  }
}
