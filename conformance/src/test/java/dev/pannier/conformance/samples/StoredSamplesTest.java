package dev.pannier.conformance.samples;

import static dev.pannier.conformance.samples.Samples.SERIALIZER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pannier.conformance.Copies;
import dev.pannier.conformance.Portrait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Old bytes are API. The module's README says how a new sample is written. */
final class StoredSamplesTest {
  private static final Path FOLDER = Path.of("src", "test", "samples");
  private static final Map<String, Object> VALUES = Samples.all();

  @BeforeAll
  static void regenerateIfAsked() throws IOException {
    if (Boolean.getBoolean("samples.regenerate")) {
      Files.createDirectories(FOLDER);
      for (String name : names()) {
        if (Files.notExists(fileOf(name))) {
          Files.write(fileOf(name), SERIALIZER.serialize(VALUES.get(name)));
        }
      }
    }
  }

  static Set<String> names() {
    return VALUES.keySet();
  }

  @ParameterizedTest
  @MethodSource("names")
  void aStoredSampleReadsAsItsValue(String name) throws IOException {
    byte[] stored = Files.readAllBytes(fileOf(name));
    String expected = Portrait.of(expected(name));

    assertThat(Portrait.of(SERIALIZER.deserialize(stored))).isEqualTo(expected);
    assertThat(Portrait.of(SERIALIZER.deserialize(Copies.trickle(stored)))).isEqualTo(expected);
  }

  /** The JDK's own encodings are the JDK's to change, and immutable sets have no fixed order. */
  @ParameterizedTest
  @MethodSource("names")
  void aValueIsStillWrittenAsItsSample(String name) throws IOException {
    byte[] written = SERIALIZER.serialize(VALUES.get(name));

    assertThat(Portrait.of(SERIALIZER.deserialize(written))).isEqualTo(Portrait.of(expected(name)));
    if (!name.matches("jdk-.*|(set|map)-of")) {
      assertThat(written).isEqualTo(Files.readAllBytes(fileOf(name)));
    }
  }

  @Test
  void theSamplesCoverEveryTagBuiltinTypeAndKind() throws IOException {
    Coverage coverage = new Coverage();
    assertThat(coverage.missing()).contains("PROXY", "ABSENT", "JDK_STREAM");

    for (String name : names()) {
      coverage.add(Files.readAllBytes(fileOf(name)));
    }

    assertThat(coverage.missing()).isEmpty();
  }

  @Test
  void whatAPortraitCannotShowIsKeptToo() throws IOException {
    Map<String, Integer> byAccess =
        SERIALIZER.deserialize(Files.readAllBytes(fileOf("access-ordered-map")));
    Object singleton = SERIALIZER.deserialize(Files.readAllBytes(fileOf("singleton")));

    assertThat(byAccess.get("b")).isEqualTo(2);
    assertThat(List.copyOf(byAccess.keySet())).containsExactly("a", "b");
    assertThat(singleton).isSameAs(Models.Only$.MODULE$);
  }

  /** A view into a map comes back as a copy of what it showed. */
  private static Object expected(String name) {
    Object value = VALUES.get(name);
    if (value instanceof Map.Entry<?, ?> entry) {
      return name.equals("entry")
          ? new AbstractMap.SimpleEntry<>(entry)
          : new AbstractMap.SimpleImmutableEntry<>(entry);
    } else if (name.equals("identity-set")) {
      Set<Object> copy = Collections.newSetFromMap(new IdentityHashMap<>());
      copy.addAll((Set<?>) value);
      return copy;
    }
    return value;
  }

  private static Path fileOf(String name) {
    return FOLDER.resolve(name + ".bin");
  }
}
