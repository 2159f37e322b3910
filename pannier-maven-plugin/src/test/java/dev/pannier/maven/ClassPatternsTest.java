package dev.pannier.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ClassPatternsTest {
  private static final List<String> CLASSES =
      List.of("shop.A", "shop.A$In", "shop.AB", "shop.sub.C", "shopping.D", "E");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          shop.*                   | shop.A shop.A$In shop.AB
          '\\n\\t shop.* \\r\\n'   | shop.A shop.A$In shop.AB
          shop                     | shop.A shop.A$In shop.AB
          shop/                    | shop.A shop.A$In shop.AB
          shop/*.class             | shop.A shop.A$In shop.AB
          shop.**                  | shop.A shop.A$In shop.AB shop.sub.C
          shop/**/*.java           | shop.A shop.A$In shop.AB shop.sub.C
          shop.A                   | shop.A shop.A$In
          shop.A.In                | shop.A$In
          shop.A$In                | shop.A$In
          shop.*B                  | shop.AB
          **.C, E                  | shop.sub.C E
          shop.** ! shop.A         | shop.AB shop.sub.C
          """)
  void patternsAsPeopleTypeThem(String typed, String expected) {
    ClassPatterns patterns = new ClassPatterns(List.of(typed.translateEscapes()), List.of());
    assertThat(CLASSES.stream().filter(c -> patterns.includes(c) && !patterns.excludes(c)))
        .containsExactly(expected.split(" ", -1));
    assertThat(patterns.unmatched(CLASSES)).isEmpty();
  }

  @Test
  void aPatternThatMatchesNothingIsNamedWithItsLikelyCause() {
    ClassPatterns patterns = new ClassPatterns(List.of("Com.Acme.B", "com.*"), List.of("x.Y"));
    assertThat(patterns.unmatched(List.of("com.acme.B")))
        .containsExactly(
            "The pattern Com.Acme.B matches no class: its letter case differs from that of the"
                + " class names.",
            "The pattern com.* matches no class: write com.** to take in subpackages.",
            "The pattern x.Y matches no class compiled in this module.");
  }

  @Test
  void includesAreRequired() {
    assertThatThrownBy(() -> new ClassPatterns(Arrays.asList(null, " "), List.of()))
        .isInstanceOf(RewriteException.class)
        .hasMessageContaining("<include>shop.*</include>");
  }
}
