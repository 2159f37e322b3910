package dev.pannier.benchmarks.suite;

import static dev.pannier.benchmarks.contender.Contender.FORY;
import static java.util.Comparator.comparingDouble;

import com.google.common.xml.XmlEscapers;
import com.google.errorprone.annotations.FormatMethod;
import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.harness.Cell;
import dev.pannier.benchmarks.harness.Operation;
import dev.pannier.benchmarks.harness.Results;
import dev.pannier.benchmarks.workload.Workload;
import dev.pannier.cli.text.Figures;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Pannier's speed as a multiple of Fory's, as SVG. An image cannot know the colour of the page that
 * shows it, so it has no background, and only middle tones that are legible on white and on black.
 */
final class Chart {
  private static final String INK = "#747c85";
  private static final String WIN = "#3584e4";
  private static final String LOSS = "#d9730d";
  private static final String MEAN = "#2a9d6a";

  private static final int WIDTH = 640;
  private static final int LEFT = 112;
  private static final int LONGEST_BAR = 464;
  private static final int TOP = 56;
  private static final int ROW = 20;
  private static final int BAR = 13;

  private final Measure time;
  private final StringBuilder svg = new StringBuilder();
  private final List<Workload> workloads;
  private final double scale;

  private Chart(Results results) {
    time = Measure.time(results, Contender.PANNIER, Operation.ROUND_TRIP);
    workloads =
        time.workloads().stream()
            .filter(Workload.all()::contains)
            .sorted(comparingDouble(workload -> -speed(workload)))
            .toList();
    scale = LONGEST_BAR / Math.max(2, speed(workloads.get(0)));
  }

  static boolean canBeDrawn(List<Cell> cells) {
    return Workload.all().stream()
        .anyMatch(
            workload ->
                cells.contains(new Cell(Contender.PANNIER, workload, Operation.ROUND_TRIP))
                    && cells.contains(new Cell(FORY, workload, Operation.ROUND_TRIP)));
  }

  static String draw(Results results, String caption) {
    return new Chart(results).draw(caption);
  }

  private String draw(String caption) {
    String title = "Pannier's speed as a multiple of Apache Fory's, with the same guarantees";
    int meanTop = TOP + ROW * workloads.size() + ROW / 2;
    int height = meanTop + 2 * ROW + 12;
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %1$d %2$d'"
            + " role='img' font-family='system-ui, sans-serif' font-size='13' fill='%s'>",
        WIDTH, height, INK);
    add("<title>%s</title>", title);
    add("<text x='4' y='18' font-size='14' font-weight='600'>%s</text>", title);
    for (int i = 0; i < workloads.size(); i++) {
      Workload workload = workloads.get(i);
      bar(
          TOP + ROW * i,
          workload.toString(),
          time.ratio(FORY, workload),
          speed(workload) < 1 ? LOSS : WIN);
    }
    add("<g font-weight='600'>");
    bar(meanTop, "mean", time.mean(FORY, workloads), MEAN);
    add("</g>");
    add(
        "<path d='M%.1f %dV%d' stroke='%s' stroke-width='1.5' stroke-dasharray='4 3'/>",
        LEFT + scale, TOP - 8, meanTop + ROW, INK);
    add("<text x='%.1f' y='%d' text-anchor='middle'>Fory: 1×</text>", LEFT + scale, TOP - 13);
    add(
        "<text x='4' y='%d' font-size='11'>Round trips; geometric mean. %s</text>",
        height - 8, XmlEscapers.xmlContentEscaper().escape(caption));
    add("</svg>");
    return svg.toString();
  }

  private void bar(int top, String label, Optional<Double> speed, String colour) {
    double length = scale * speed.orElse(0.0);
    int baseline = top + BAR - 2;
    add("<text x='%d' y='%d' text-anchor='end'>%s</text>", LEFT - 8, baseline, label);
    add(
        "<rect x='%d' y='%d' width='%.1f' height='%d' rx='2' fill='%s'/>",
        LEFT, top, length, BAR, colour);
    // Never across the line.
    add(
        "<text x='%.1f' y='%d'>%s</text>",
        LEFT + Math.max(length, scale) + 6,
        baseline,
        speed.map(ratio -> Figures.ratio(ratio) + "×").orElse("not compared"));
  }

  private double speed(Workload workload) {
    return time.ratio(FORY, workload).orElse(0.0);
  }

  @FormatMethod
  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
