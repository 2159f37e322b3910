package dev.pannier.cli.inspect;

import dev.pannier.cli.text.Figures;
import dev.pannier.cli.text.Table;
import dev.pannier.cli.text.Terminal;
import dev.pannier.inspect.StoredValue;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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

  /** Values whose bytes move from their holder's row to the one with this label, if any. */
  private record Parts(Iterator<StoredValue> values, Row holder, @Nullable String label) {}

  private final Map<String, Row> rows = new HashMap<>();
  private final Deque<Parts> pending = new ArrayDeque<>();
  private final int total;

  Sizes(StoredValue root) {
    total = root.size();
    Row top = count("(root)");
    top.bytes = total;
    divide(root, top);
    while (!pending.isEmpty()) {
      Parts parts = pending.pop();
      StoredValue value = parts.values.next();
      push(parts);
      Row row = parts.label == null ? parts.holder : count(parts.label);
      parts.holder.bytes -= value.size();
      row.bytes += value.size();
      divide(value, row);
    }
  }

  /** All of the value's bytes are in {@code row}, until its parts take theirs. */
  private void divide(StoredValue value, Row row) {
    if (value.definitionSize() > 0) {
      row.bytes -= value.definitionSize();
      count("(class definitions)").bytes += value.definitionSize();
    }
    if (value.isReference() || Messages.isLeaf(value)) {
      return;
    }
    String owner = value.kind() == StoredValue.Kind.OBJECT ? value.className() : null;
    value
        .fields()
        .forEach(
            (name, field) ->
                push(
                    new Parts(
                        List.of(field).iterator(),
                        row,
                        owner == null ? null : owner + "." + name)));
    push(new Parts(Messages.members(value), row, owner == null ? null : owner + " (own data)"));
  }

  private void push(Parts parts) {
    if (parts.values.hasNext()) {
      pending.push(parts);
    }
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
