package dev.pannier.kryo;

import static dev.pannier.kryo.Fixtures.KRYO;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Calendar;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;

/**
 * Messages that the first release wrote, one on each line, which every later one must read. {@code
 * -Dsamples.regenerate=true} writes the files again; commit only lines that are added at the end.
 */
class StoredSamplesTest {
  private static final Path FOLDER = Path.of("src", "test", "samples");

  /** Returns the stored copies of these values. */
  private static List<Object> stored(String name, List<Object> values) throws Exception {
    Path file = FOLDER.resolve(name + ".txt");
    if (Boolean.getBoolean("samples.regenerate")) {
      Files.createDirectories(FOLDER);
      Files.write(
          file,
          values.stream().map(KRYO::serialize).map(Base64.getEncoder()::encodeToString).toList());
    }
    List<Object> copies = new ArrayList<>();
    for (String line : Files.readAllLines(file)) {
      copies.add(KRYO.deserialize(Base64.getDecoder().decode(line)));
    }
    assertThat(copies).hasSameSizeAs(values);
    return copies;
  }

  /** Leaves out what is very long, and what differs from one JDK or build to the next. */
  private static boolean isSteady(Object value) {
    return !(value instanceof String text && text.length() > 1000)
        && !(value instanceof EnumSet<?> set && set.size() > Long.SIZE)
        && !(value instanceof StackTraceElement frame && frame.getClassLoaderName() != null);
  }

  /** A zone's rules are the JDK's to update. */
  private static Object comparable(Object value) {
    return value instanceof Calendar calendar
        ? List.of(calendar.getTimeInMillis(), calendar.getTimeZone().getID())
        : value instanceof TimeZone zone ? zone.getID() : value;
  }

  @Test
  void jdkValuesReadAsTheyWere() throws Exception {
    List<Object> equal = JdkTypesTest.equalValues().filter(StoredSamplesTest::isSteady).toList();
    List<Object> printed = JdkTypesTest.valuesWithoutEquals().toList();

    List<Object> equalCopies = stored("equal", equal);
    List<Object> printedCopies = stored("printed", printed);

    for (int i = 0; i < equal.size(); i++) {
      assertThat(equalCopies.get(i)).hasSameClassAs(equal.get(i));
      assertThat(comparable(equalCopies.get(i))).isEqualTo(comparable(equal.get(i)));
    }
    for (int i = 0; i < printed.size(); i++) {
      assertThat(printedCopies.get(i))
          .hasSameClassAs(printed.get(i))
          .hasToString(printed.get(i).toString());
    }
  }

  @Test
  void objectsArraysCyclesAndExceptionsReadAsTheyWere() throws Exception {
    CyclesTest.Node node = new CyclesTest.Node("a");
    node.links = new HashSet<>(Set.of(node));
    Exception failure = new IllegalStateException("outer", new Error("inner"));
    failure.setStackTrace(new StackTraceElement[] {new StackTraceElement("a.B", "c", null, 1)});
    failure.getCause().setStackTrace(new StackTraceElement[0]);
    Object child = new ClassesTest.Child("a", "b", 1);
    Object[] arrays = {new long[] {-1}, new double[] {0.5}, new byte[] {1}, new String[] {null}};

    List<Object> copies = stored("objects", List.of(node, failure, child, arrays));

    CyclesTest.Node nodeCopy = (CyclesTest.Node) copies.get(0);
    assertThat(((Set<?>) nodeCopy.links).iterator().next()).isSameAs(nodeCopy);
    assertThat((Exception) copies.get(1)).hasMessage("outer").hasRootCauseMessage("inner");
    assertThat(((Exception) copies.get(1)).getStackTrace()).isEqualTo(failure.getStackTrace());
    assertThat(copies.get(2)).usingRecursiveComparison().isEqualTo(child);
    assertThat((Object[]) copies.get(3)).isEqualTo(arrays);
  }
}
