package dev.pannier.inspect;

import dev.pannier.internal.Arguments;
import dev.pannier.internal.engine.bytes.ByteReader;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A route from a message's root to some of its values. Immutable; parse it once to use it often.
 *
 * <ul>
 *   <li>{@code customer.name}: a field of an object, or the value of a map at that key.
 *   <li>{@code items[0]}: an element of a collection or array, or the value of a map at that
 *       number.
 *   <li>{@code items[*]}: every element, or every value of a map.
 *   <li>{@code prices['a.b']}: a field or key with any characters; double the quote to include one.
 * </ul>
 *
 * <p>A map's key matches if it is a string, a whole number or an enum constant with that text.
 * Spaces between steps are ignored, and the empty path is the root.
 */
public final class FieldPath {
  private static final Pattern STEP =
      Pattern.compile(
          "\\s*(?:(?<dot>\\.)?\\s*(?<name>[^\\s.\\[\\]'*]+)"
              + "|\\[\\s*(?:(?<index>\\d{1,9})|\\*|'(?<quoted>(?:[^']++|'')*+)')\\s*])\\s*");

  private static final Pattern PLAIN_NAME = Pattern.compile("[\\w$]+");

  /** The cost of a visited value, against the limit on allocation. Paths can multiply. */
  private static final int VALUE_SIZE = 48;

  /** With no name and no index, a step takes everything. */
  private record Step(@Nullable String name, int index) {}

  private final String text;
  private final List<Step> steps;

  private FieldPath(String text, List<Step> steps) {
    this.text = text;
    this.steps = steps;
  }

  /**
   * Parses a path.
   *
   * @throws IllegalArgumentException if the text is not one
   */
  public static FieldPath parse(String path) {
    String text = Arguments.notNull(path, "path").strip();
    List<Step> steps = new ArrayList<>();
    Matcher step = STEP.matcher(text);
    for (int at = 0; at < text.length(); at = step.end()) {
      if (!step.region(at, text.length()).lookingAt()
          || (step.group("name") != null && (step.group("dot") == null) != (at == 0))) {
        throw new IllegalArgumentException(
            "\""
                + text
                + "\" is not a path, from character "
                + (at + 1)
                + " on. Paths look like customer.name, items[0].cost and items[*].cost");
      }
      String index = step.group("index");
      String quoted = step.group("quoted");
      steps.add(
          index != null
              ? new Step(index, Integer.parseInt(index))
              : new Step(quoted != null ? quoted.replace("''", "'") : step.group("name"), -1));
    }
    return new FieldPath(text, List.copyOf(steps));
  }

  /** Returns the path as it was given. */
  @Override
  public String toString() {
    return text;
  }

  /** Returns the path in one spelling, the same for all texts that have the same steps. */
  public String normalized() {
    StringBuilder spelled = new StringBuilder();
    for (Step step : steps) {
      if (step.name == null || step.index >= 0) {
        spelled.append('[').append(step.name == null ? "*" : step.name).append(']');
      } else if (PLAIN_NAME.matcher(step.name).matches()) {
        spelled.append(spelled.isEmpty() ? "" : ".").append(step.name);
      } else {
        spelled.append("['").append(step.name.replace("'", "''")).append("']");
      }
    }
    return spelled.toString();
  }

  /** Returns whether a step is {@code [*]}, so that the path can lead to several values. */
  public boolean hasWildcard() {
    return steps.stream().anyMatch(step -> step.name == null);
  }

  List<StoredValue> select(StoredValue root, ByteReader budget, Consumer<StoredValue> onOpaque) {
    List<StoredValue> current = List.of(root);
    for (Step step : steps) {
      List<StoredValue> next = new ArrayList<>(current.size());
      for (StoredValue value : current) {
        int before = next.size();
        follow(step, value, next, budget);
        if (next.size() == before && value.mayHide(step.name == null || step.index >= 0)) {
          onOpaque.accept(value);
        }
      }
      current = next;
    }
    return current;
  }

  private static void follow(
      Step step, StoredValue from, List<StoredValue> found, ByteReader budget) {
    boolean byName = step.name != null && step.index < 0;
    if (from.kind() == StoredValue.Kind.MAP) {
      for (Map.Entry<StoredValue, StoredValue> entry : from.entries()) {
        budget.charge(2 * VALUE_SIZE);
        if (step.name == null || hasText(entry.getKey(), step.name)) {
          found.add(entry.getValue());
        }
      }
    } else if (byName) {
      budget.charge(VALUE_SIZE);
      StoredValue field = from.field(Objects.requireNonNull(step.name), budget);
      if (field != null) {
        found.add(field);
      }
    } else if (from.isPrimitiveArray()) {
      budget.charge(from.decodedSize());
      Object array = Objects.requireNonNull(from.value());
      int length = Array.getLength(array);
      int end = step.index < 0 ? length : Math.min(length, step.index + 1);
      for (int i = Math.max(0, step.index); i < end; i++) {
        budget.charge(VALUE_SIZE);
        found.add(StoredValue.untagged(from.message(), Array.get(array, i), 0));
      }
    } else if (from.kind() == StoredValue.Kind.COLLECTION) {
      List<StoredValue> elements = from.contents(null).elements;
      budget.charge((long) VALUE_SIZE * elements.size());
      if (step.index < 0) {
        found.addAll(elements);
      } else if (step.index < elements.size()) {
        found.add(elements.get(step.index));
      }
    }
  }

  private static boolean hasText(StoredValue key, String text) {
    Object value =
        key.isLeaf() && key.decodedSize() <= 2 * text.length() + 512 ? key.value() : null;
    return (value instanceof String
            || value instanceof Long
            || value instanceof Integer
            || value instanceof Short
            || value instanceof Byte)
        && text.equals(value.toString());
  }
}
