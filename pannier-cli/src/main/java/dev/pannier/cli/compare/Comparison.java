package dev.pannier.cli.compare;

import dev.pannier.Pannier;
import dev.pannier.cli.text.Figures;
import dev.pannier.cli.text.Table;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Every format with every compression, on one sample. */
final class Comparison {
  private static final int ROUNDS = 10;
  private static final String NO_COMPRESSION = "none";

  private final List<Trial> trials = new ArrayList<>();
  private final PrintWriter progress;

  Comparison(Object sample, ClassLoader loader, PrintWriter progress) {
    this.progress = progress;
    for (String format : Pannier.formatNames()) {
      progress.println("Checking the copies of format " + format);
      Trial plain = new Trial(format, NO_COMPRESSION, sample, loader);
      trials.add(plain);
      // No compression mends what the format cannot do, so one row says it.
      for (String compression : Pannier.compressionNames()) {
        if (plain.fault() == null && !compression.equals(NO_COMPRESSION)) {
          trials.add(new Trial(format, compression, sample, loader));
        }
      }
    }
  }

  /**
   * Gives the trials turns, so that a busy moment on the machine does not hit only one. Early
   * rounds serve as the warm-up, since only each trial's best turn counts.
   */
  void measure(Duration total) {
    long working = trials.stream().filter(trial -> trial.fault() == null).count();
    long end = System.nanoTime() + total.toNanos();
    for (int round = 1; round <= ROUNDS && working > 0; round++) {
      progress.printf("Measuring, round %d of %d%n", round, ROUNDS);
      long turn = (end - System.nanoTime()) / ((ROUNDS - round + 1) * working);
      trials.forEach(trial -> trial.measure(turn));
      if (round < ROUNDS && System.nanoTime() - end > 0) {
        progress.println("Out of time. For steadier figures, raise --seconds");
        return;
      }
    }
  }

  boolean anySucceeded() {
    return trials.stream().anyMatch(trial -> trial.fault() == null);
  }

  Table table() {
    List<Trial> working = trials.stream().filter(trial -> trial.fault() == null).toList();
    Optional<Trial> baseline =
        working.stream()
            .filter(trial -> trial.format.equals("java"))
            .findFirst()
            .or(() -> working.stream().findFirst());
    String name = baseline.map(trial -> trial.format).orElse("java");
    Table table =
        new Table(
            2,
            List.of(
                "Format",
                "Compression",
                "Round trip",
                "Bytes",
                "Speed vs " + name,
                "Size vs " + name));
    for (Trial trial : trials) {
      String fault = trial.fault();
      if (fault != null) {
        boolean whole = trial.compression.equals(NO_COMPRESSION);
        table.addRemark(List.of(trial.format, whole ? "any" : trial.compression), fault);
      } else {
        Trial base = baseline.orElseThrow();
        table.add(
            List.of(
                trial.format,
                trial.compression,
                Figures.time(trial.nanos()),
                Figures.count(trial.bytes()),
                Figures.ratio(base.nanos() / trial.nanos()) + "x",
                Figures.count(100.0 * trial.bytes() / base.bytes()) + "%"));
      }
    }
    return table;
  }
}
