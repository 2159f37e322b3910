package dev.pannier.internal.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.DamagedDataException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class AllowListTest {
  @ParameterizedTest
  @CsvSource({
    "a.B, a.B, true",
    "a.B, a.B$C, false",
    "a.*, a.B$C, true",
    "a.*, a.b.C, false",
    "a.**, a.b.C, true",
    "a.**, ab.C, false",
    "' a.** ', a.B, true",
    "*, B, true",
    "a.B, java.io.IOException, true",
    "a.B, java.net.URL, false",
    "a.B, javax.management.BadAttributeValueExpException, false",
    "!java.util.*, java.util.Date, false"
  })
  void patterns(String pattern, String name, boolean allowed) {
    assertThat(AllowList.DEFAULT.with(pattern).allows(name)).isEqualTo(allowed);
  }

  @Test
  void denialWinsInAnyOrder() {
    assertThat(AllowList.DEFAULT.with("!a.b.*").with("a.b.C").allows("a.b.C")).isFalse();
    assertThat(AllowList.DEFAULT.with("a.b.C").with("!a.b.*").allows("a.b.C")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a.*, b.*", "a.*;b.*", "a/b/C", "a*", "a.*.C", "a.***", "a..B", "!"})
  void whatIsNotAPatternSaysSo(String pattern) {
    assertThatThrownBy(() -> AllowList.DEFAULT.with(pattern))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("is not a pattern");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "[", "[V", "[L;", "[La.B", "a/B", "a.B\n", "[L[I;"})
  void malformedNameIsDamage(String name) {
    ClassLoader loader = getClass().getClassLoader();
    assertThatThrownBy(() -> AllowList.DEFAULT.with("**").load(name, loader))
        .isInstanceOf(DamagedDataException.class);
  }

  @Test
  void theManualPublishesTheListOfJdkTypes() throws IOException {
    List<String> rows =
        JdkTypes.BY_PACKAGE.entrySet().stream()
            .map(entry -> "| `" + entry.getKey() + "` | " + inWords(entry.getValue()) + " |")
            .toList();
    assertThat(Files.readAllLines(Path.of("..", "docs", "security.md"))).containsAll(rows);
  }

  private static String inWords(String listed) {
    return listed
        .strip()
        .replace(" ", ", ")
        .replace("*Exception", "exceptions and errors")
        .replace("*", "all");
  }
}
