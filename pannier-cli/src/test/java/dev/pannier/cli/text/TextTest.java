package dev.pannier.cli.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class TextTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0.00 ns",
    "51.04, 51.0 ns",
    "999.4, 999 ns",
    "999.9, 1.00 us",
    "2430000, 2.43 ms",
    "1234e9, 1230 s"
  })
  void timesHaveThreeDigits(double nanos, String text) {
    assertThat(Figures.time(nanos)).isEqualTo(text);
  }

  @Test
  void aTableIsAlignedMarkdown() {
    Table table = new Table(1, List.of("Name", "Bytes", "Time"));
    table.add(List.of("longer", "1", "2"));
    table.addRemark(List.of("other"), "neither a | b");

    assertThat(table.toString().lines())
        .containsExactly(
            "| Name   | Bytes | Time |",
            "| ------ | ----: | ---: |",
            "| longer |     1 |    2 |",
            "| other  | neither a \\| b |");
  }

  @Test
  void progressSpeaksOnlyEveryFewSeconds() {
    StringWriter err = new StringWriter();
    AtomicLong nanos = new AtomicLong();
    Progress progress = new Progress(new PrintWriter(err), nanos::get, 5_000);

    for (int done = 1; done <= 5_000; done++) {
      nanos.addAndGet(1_000_000);
      progress.reached(done);
    }

    assertThat(err.toString().lines())
        .containsExactly("2,000 of 5,000 values (40%)", "4,000 of 5,000 values (80%)");
  }
}
