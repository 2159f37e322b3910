package dev.pannier.conformance.libraries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.conformance.Copies;
import java.util.Collection;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** What the copy of a library's object must have in common with its original. */
final class LibraryChecks {
  static final ObjectSerializer SERIALIZER =
      Pannier.builder()
          .allow("dev.pannier.conformance.**", "com.google.common.**", "org.joda.time.**")
          .allow("kotlin.**", "scala.**", "org.apache.xerces.**")
          .allow(
              "javax.xml.datatype.Duration", "com.sun.org.apache.xerces.internal.jaxp.datatype.*")
          .build();

  private LibraryChecks() {}

  static Stream<DynamicTest> staySingletons(Collection<?> values) {
    return eachCopy(values, (original, copy) -> assertThat(copy).isSameAs(original));
  }

  /** A copy has the class and text of its original, and is at least as equal as Java's copy. */
  static Stream<DynamicTest> stayEqual(Collection<?> values) {
    return eachCopy(
        values,
        (original, copy) -> {
          Object javas = Copies.throughJava(original).orElse(original);
          assertThat(copy.getClass()).isIn(original.getClass(), javas.getClass());
          assertThat(textOf(copy)).isIn(textOf(original), textOf(javas));
          if (javas == original && !comparesByContent(original)) {
            return;
          }
          if (original.equals(javas)) {
            assertThat(copy.equals(original) && original.equals(copy)).as("equal").isTrue();
          }
          if (original.hashCode() == javas.hashCode()) {
            assertThat(copy).hasSameHashCodeAs(original);
          }
        });
  }

  private static String textOf(Object value) {
    return value.toString().replaceAll("@\\p{XDigit}+", "");
  }

  private static boolean comparesByContent(Object value) {
    return value.hashCode() != System.identityHashCode(value);
  }

  @SuppressWarnings("unchecked")
  static <T> Stream<DynamicTest> behaveAlike(Collection<T> values, Function<T, Object> behaviour) {
    return eachCopy(
        values,
        (original, copy) ->
            assertThat(behaviour.apply((T) copy)).isEqualTo(behaviour.apply((T) original)));
  }

  private static Stream<DynamicTest> eachCopy(
      Collection<?> values, BiConsumer<Object, Object> check) {
    return values.stream()
        .map(value -> dynamicTest(value.getClass().getName(), () -> checkCopies(value, check)));
  }

  private static void checkCopies(Object value, BiConsumer<Object, Object> check) {
    Object alone = Copies.throughArray(SERIALIZER, value);
    Object[] twice = (Object[]) Copies.throughStream(SERIALIZER, new Object[] {value, value});

    check.accept(value, alone);
    check.accept(value, twice[0]);
    assertThat(twice[1]).isSameAs(twice[0]);
  }
}
