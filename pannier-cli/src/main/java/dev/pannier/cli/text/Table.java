package dev.pannier.cli.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** A Markdown table, padded so that it also reads well in a terminal. */
public final class Table {
  private static final int MIN_WIDTH = 3;

  private final List<List<String>> rows = new ArrayList<>();
  private final BitSet remarks = new BitSet();
  private final int labelColumns;

  /** The first {@code labelColumns} are aligned left, and the figures after them right. */
  public Table(int labelColumns, List<String> headings) {
    this.labelColumns = labelColumns;
    rows.add(List.copyOf(headings));
  }

  /** Returns text from the data as the content of one cell. */
  public static String cell(String text) {
    return Escapes.quoteIfNeeded(text).replace("|", "\\|");
  }

  /** Adds a row, with a cell for each heading. */
  public void add(List<String> cells) {
    if (cells.size() != rows.get(0).size()) {
      throw new IllegalArgumentException(cells + " does not fit the headings " + rows.get(0));
    }
    rows.add(List.copyOf(cells));
  }

  /** Adds a row with a remark in place of its figures. The remark widens no column. */
  public void addRemark(List<String> labels, String remark) {
    List<String> cells = new ArrayList<>(labels);
    cells.add(remark.replace("|", "\\|"));
    remarks.set(rows.size());
    rows.add(cells);
  }

  @Override
  public String toString() {
    int[] widths = new int[rows.get(0).size()];
    Arrays.fill(widths, MIN_WIDTH);
    for (int row = 0; row < rows.size(); row++) {
      for (int column = 0; column < (remarks.get(row) ? labelColumns : widths.length); column++) {
        widths[column] = Math.max(widths[column], rows.get(row).get(column).length());
      }
    }
    List<String> rule = new ArrayList<>();
    for (int column = 0; column < widths.length; column++) {
      rule.add("-".repeat(widths[column] - 1) + (column < labelColumns ? "-" : ":"));
    }
    StringBuilder text = new StringBuilder(line(rows.get(0), widths)).append(line(rule, widths));
    for (List<String> row : rows.subList(1, rows.size())) {
      text.append(line(row, widths));
    }
    return text.toString();
  }

  private String line(List<String> cells, int[] widths) {
    StringBuilder line = new StringBuilder("|");
    for (int column = 0; column < cells.size(); column++) {
      String cell = cells.get(column);
      String padding = " ".repeat(Math.max(0, widths[column] - cell.length()));
      line.append(' ').append(column < labelColumns ? cell + padding : padding + cell).append(" |");
    }
    return line.append(System.lineSeparator()).toString();
  }
}
