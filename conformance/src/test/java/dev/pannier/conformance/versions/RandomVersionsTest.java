package dev.pannier.conformance.versions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pannier.IncompatibleClassException;
import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.UnavailableClassException;
import dev.pannier.conformance.Copies;
import dev.pannier.conformance.versions.Version.Member;
import dev.pannier.conformance.versions.Version.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import net.jqwik.api.*;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

final class RandomVersionsTest {
  private static final ObjectSerializer SERIALIZER =
      Pannier.builder().allow("shop.*", "store.*").build();

  /** One field's history. A type is null in the version that does not have the field. */
  record Change(
      Class<?> before,
      Class<?> after,
      boolean wasInherited,
      boolean moved,
      boolean renamed,
      int value) {}

  @Property(seed = "20270102", tries = 1200, edgeCases = EdgeCasesMode.NONE)
  @StatisticsReport(onFailureOnly = true)
  void dataOfOneVersionReadsAsTheOtherByTheRules(
      @ForAll Style from,
      @ForAll Style to,
      @ForAll("rarely") boolean classRenamed,
      @ForAll("changes") List<Change> changes)
      throws ReflectiveOperationException {
    Version writer = new Version(from, false, members(changes, false));
    Version reader = new Version(to, classRenamed, members(changes, true));
    boolean noRecord = from != Style.RECORD && to != Style.RECORD;
    List<Object> originals =
        new Holders(
                writer,
                member -> changes.get(Integer.parseInt(member.id().substring(1))).value,
                noRecord)
            .both;
    ClassLoader loader = new VersionLoader(reader, false);
    ObjectSerializer serializer =
        classRenamed
            ? Pannier.builder(SERIALIZER)
                .renamedClass(writer.className(), loader.loadClass(reader.className()))
                .build()
            : SERIALIZER;
    byte[] bytes = SERIALIZER.serialize(originals);
    Rules rules = new Rules(writer, reader);
    List<String> obstacles = rules.obstacles(originals);

    for (Supplier<Object> read :
        List.<Supplier<Object>>of(
            () -> serializer.deserialize(bytes, loader),
            () -> serializer.deserialize(Copies.trickle(bytes), loader))) {
      if (obstacles.isEmpty()) {
        rules.assertFollowed(originals, read.get());
      } else {
        Throwable error = catchThrowable(read::get);
        assertThat(error)
            .isInstanceOfAny(IncompatibleClassException.class, UnavailableClassException.class);
        assertThat(obstacles).as(error.getMessage()).anyMatch(error.getMessage()::contains);
      }
    }
    boolean javaReads = Copies.throughJava(originals, loader).isPresent();
    // Java drops a moved or renamed field unseen, so only there may the rules be stricter.
    if (javaReads
        && noRecord
        && changes.stream().noneMatch(change -> change.moved || change.renamed)) {
      assertThat(obstacles).isEmpty();
    }
    Statistics.collect(obstacles.isEmpty(), javaReads);
    Statistics.coverage(
        coverage -> {
          coverage.check(true, true).percentage(share -> share > 10);
          coverage.check(true, false).percentage(share -> share > 10);
          coverage.check(false, false).percentage(share -> share > 10);
        });
  }

  private static List<Member> members(List<Change> changes, boolean after) {
    List<Member> members = new ArrayList<>();
    for (int i = 0; i < changes.size(); i++) {
      Change change = changes.get(i);
      Class<?> type = after ? change.after : change.before;
      if (type != null) {
        members.add(
            new Member(
                "f" + i,
                type,
                change.wasInherited != (after && change.moved),
                after && change.renamed));
      }
    }
    return members;
  }

  @Provide
  Arbitrary<Boolean> rarely() {
    return Arbitraries.frequency(Tuple.of(7, false), Tuple.of(1, true));
  }

  @Provide
  Arbitrary<List<Change>> changes() {
    Arbitrary<Class<?>> types =
        Arbitraries.oneOf(
            Arbitraries.<Class<?>>of(Object.class, List.class, String.class),
            Arbitraries.<Class<?>>of(
                boolean.class,
                byte.class,
                short.class,
                char.class,
                int.class,
                long.class,
                float.class,
                double.class,
                Short.class,
                Integer.class,
                Long.class,
                Double.class));
    Arbitrary<Integer> uniform =
        Arbitraries.integers().between(0, 839).withDistribution(RandomDistribution.uniform());
    return Combinators.combine(
            types, types, uniform, Arbitraries.of(false, true), rarely(), rarely(), uniform)
        .as(
            (type, other, fate, inherited, moved, renamed, value) ->
                switch (fate % 8) {
                  case 0 -> new Change(null, type, inherited, false, false, value);
                  case 1, 2 -> new Change(type, null, inherited, false, false, value);
                  case 3, 4 -> new Change(type, other, inherited, moved, renamed, value);
                  default -> new Change(type, type, inherited, moved, renamed, value);
                })
        .list()
        .ofMaxSize(8);
  }
}
