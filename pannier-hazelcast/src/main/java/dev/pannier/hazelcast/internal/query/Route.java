package dev.pannier.hazelcast.internal.query;

import dev.pannier.SerializationException;
import dev.pannier.hazelcast.internal.remote.Names;
import dev.pannier.inspect.FieldPath;
import dev.pannier.inspect.StoredMessage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A path that can be sent to members, where it is parsed once. */
public final class Route {
  private final String text;
  private transient @Nullable FieldPath parsed;

  /** Throws {@link IllegalArgumentException} if the text is not a path. */
  public Route(String path) {
    FieldPath checked = FieldPath.parse(path);
    this.text = checked.normalized();
    this.parsed = checked;
  }

  /** Returns the attribute for Hazelcast, whose own brackets cannot hold any others. */
  public String attribute() {
    return FieldExtractor.ATTRIBUTE + "[" + Names.map("$", text) + "]";
  }

  static Route ofArgument(String argument) {
    return new Route(Names.text(argument.substring(1)));
  }

  /** Returns the values at this path, of which there is at least one: an absent field is null. */
  List<@Nullable Object> valuesIn(StoredMessage message) {
    List<@Nullable Object> values = found(message);
    return values.isEmpty() ? Collections.singletonList(null) : values;
  }

  /** Returns the one value at this path, or a list if the path takes every element. */
  @Nullable Object projection(StoredMessage message) {
    List<@Nullable Object> values = new ArrayList<>(found(message));
    values.forEach(this::scalar);
    return path().hasWildcard() ? values : values.isEmpty() ? null : values.get(0);
  }

  private FieldPath path() {
    FieldPath path = parsed;
    if (path == null) {
      parsed = path = FieldPath.parse(text);
    }
    return path;
  }

  private List<@Nullable Object> found(StoredMessage message) {
    return message.valuesAt(
        path(),
        opaque -> {
          throw failure(
              "meets a " + opaque.className() + ", whose stored form does not show that part");
        });
  }

  /** Returns a value that can be compared, or fails the entry. */
  FieldValue scalar(@Nullable Object found) {
    FieldValue value = FieldValue.of(found);
    if (value.isComposite()) {
      throw failure("leads to an object or a collection. Add a field, or [*] for each element");
    }
    return value;
  }

  SerializationException failure(String what) {
    return new SerializationException("The path \"" + text + "\" " + what);
  }
}
