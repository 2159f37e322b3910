package dev.pannier.cli.inspect;

import dev.pannier.cli.text.Figures;
import dev.pannier.cli.text.Table;
import dev.pannier.cli.text.Terminal;
import dev.pannier.inspect.StoredValue;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Which fields take a message's bytes. Each byte counts once, for the nearest field of an object
 * above it, so the rows add up and a chain makes no more of them than one link does.
 */
final class Sizes {
  private static final class Row {
    final String label;
    long values;
    long bytes;

    Row(String label) {
      this.label = label;
    }
  }

  private record Share(StoredValue value, Row row) {}

  private final Map<String, Row> rows = new HashMap<>();
  private final Deque<Share> pending = new ArrayDeque<>();
  private final int total;

  Sizes(StoredValue root) {
    total = root.size();
    pending.add(new Share(root, count("(root)")));
    while (!pending.isEmpty()) {
      divide(pending.removeLast());
    }
  }

  private void divide(Share share) {
    StoredValue value = share.value;
    int own = value.size() - value.definitionSize();
    if (value.definitionSize() > 0) {
      count("(class definitions)").bytes += value.definitionSize();
    }
    if (!value.isReference()) {
      boolean object = value.kind() == StoredValue.Kind.OBJECT;
      for (Map.Entry<String, StoredValue> field : value.fields().entrySet()) {
        Row row = object ? count(value.className() + "." + field.getKey()) : share.row;
        own -= add(field.getValue(), row);
      }
      for (StoredValue member : Messages.members(value)) {
        own -= add(member, object ? count(value.className() + " (own data)") : share.row);
      }
    }
    share.row.bytes += own;
  }

  private int add(StoredValue value, Row row) {
    pending.add(new Share(value, row));
    return value.size();
  }

  private Row count(String label) {
    Row row = rows.computeIfAbsent(label, Row::new);
    row.values++;
    return row;
  }

  void print(int storedBytes, String compression, Terminal terminal) {
    Table table = new Table(1, List.of("Field", "Values", "Bytes", "Share"));
    rows.values().stream()
        .sorted(Comparator.<Row>comparingLong(row -> -row.bytes).thenComparing(row -> row.label))
        .forEach(
            row ->
                table.add(
                    List.of(
                        Table.cell(row.label),
                        Figures.count(row.values),
                        Figures.count(row.bytes),
                        String.format(Locale.ROOT, "%.1f%%", 100.0 * row.bytes / total))));
    terminal.println(
        "The value takes %s bytes. The message, with compression %s, takes %s.\n"
            .formatted(Figures.count(total), compression, Figures.count(storedBytes)));
    terminal.println(table.toString().strip());
  }
}
