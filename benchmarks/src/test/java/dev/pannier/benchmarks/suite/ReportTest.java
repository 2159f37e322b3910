package dev.pannier.benchmarks.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.harness.Cell;
import dev.pannier.benchmarks.harness.Operation;
import dev.pannier.benchmarks.harness.Outcome;
import dev.pannier.benchmarks.harness.Outcome.Timed;
import dev.pannier.benchmarks.harness.Results;
import dev.pannier.benchmarks.workload.Workload;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.xml.sax.InputSource;

final class ReportTest {
  private final Map<Cell, Outcome> outcomes = new LinkedHashMap<>();

  @Test
  void theMeanIsGeometricAndOwnsUpToWhatItLeavesOut() {
    put(Contender.PANNIER, Workload.CART, new Timed(100, 200));
    put(Contender.PANNIER, Workload.MAPS, new Timed(1_000, 400));
    put(Contender.PANNIER, Workload.HOOKS, new Timed(500, 100));
    put(Contender.KRYO, Workload.CART, new Timed(200, 100));
    put(Contender.KRYO, Workload.MAPS, new Timed(8_000, 800));
    put(Contender.KRYO, Workload.HOOKS, new Outcome.Unable("wrong copy"));
    StringWriter text = new StringWriter();

    new ComparisonReport(new Results(outcomes)).print(new PrintWriter(text));

    assertThat(text.toString().lines())
        .containsSubsequence(
            "| cart                  |  100 ns |  200 ns (2.00) |",
            "| maps                  | 1.00 us | 8.00 us (8.00) |",
            "| hooks                 |  500 ns |         cannot |",
            "| Geometric mean, all 3 |    1.00 |    4.00 over 2 |",
            "| cart                  |     200 |  100 (0.50) |",
            "| Geometric mean, all 3 |    1.00 | 1.00 over 2 |",
            "- kryo cannot do hooks: `wrong copy`");
  }

  @Test
  void furtherAndUnseenWorkloadsHaveMeansOfTheirOwn() {
    for (Workload workload : List.of(Workload.CART, Workload.MAPS, Workload.ROWS, Workload.RARE)) {
      put(Contender.PANNIER, workload, new Timed(100, 1));
      put(Contender.FORY, workload, new Timed(Workload.all().contains(workload) ? 200 : 50, 1));
    }
    for (Workload workload : Workload.unseen()) {
      put(Contender.PANNIER, workload, new Timed(100, 1));
      put(Contender.FORY, workload, new Timed(300, 1));
    }
    StringWriter text = new StringWriter();

    new ComparisonReport(new Results(outcomes)).print(new PrintWriter(text));

    assertThat(text.toString().replaceAll(" +", " "))
        .contains(
            "mean, all 2 | 1.00 | 2.00 |",
            "mean, further 2 | 1.00 | 0.50 |",
            "mean, unseen 6 | 1.00 | 3.00 |");
  }

  @Test
  void theChartDrawsWinsAndLossesToOneScale() throws Exception {
    put(Contender.PANNIER, Workload.TEXT, new Timed(200, 1));
    put(Contender.PANNIER, Workload.CART, new Timed(100, 1));
    put(Contender.PANNIER, Workload.ROWS, new Timed(100, 1));
    put(Contender.FORY, Workload.TEXT, new Timed(50, 1));
    put(Contender.FORY, Workload.CART, new Timed(400, 1));
    put(Contender.FORY, Workload.ROWS, new Timed(900, 1));

    String svg = Chart.draw(new Results(outcomes), "R&D <1>");

    assertThat(xpath(svg, "normalize-space(/)"))
        .contains("cart 4.00× text 0.25× mean 1.00×")
        .endsWith("R&D <1>");
    assertThat(xpath(svg, "/*/*[name()='rect'][1]/@width div /*/*[name()='rect'][2]/@width"))
        .isEqualTo("16");
  }

  private static String xpath(String xml, String query) throws Exception {
    return XPathFactory.newInstance()
        .newXPath()
        .evaluate(query, new InputSource(new StringReader(xml)));
  }

  @Test
  void compressionPaysWhileTheSavedBytesTakeLongerToSend() {
    Timed plain = new Timed(1_000, 2_000);

    assertThat(CompressionSuite.paysBelow(plain, new Timed(9_000, 1_000))).isEqualTo("1.00 Gbit/s");
    assertThat(CompressionSuite.paysBelow(plain, new Timed(9_000, 2_000))).isEqualTo("never");
    assertThat(CompressionSuite.paysBelow(plain, new Timed(900, 1_000))).isEqualTo("any speed");
  }

  private void put(Contender contender, Workload workload, Outcome outcome) {
    outcomes.put(new Cell(contender, workload, Operation.ROUND_TRIP), outcome);
  }
}
