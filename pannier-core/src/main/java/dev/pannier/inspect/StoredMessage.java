package dev.pannier.inspect;

import dev.pannier.SerializationException;
import dev.pannier.UnreadableFormatException;
import dev.pannier.internal.Arguments;
import dev.pannier.internal.engine.bytes.ByteReader;
import dev.pannier.internal.engine.schema.Definition;
import dev.pannier.internal.engine.schema.Definitions;
import dev.pannier.internal.engine.schema.Outline;
import dev.pannier.internal.engine.schema.StoredType;
import dev.pannier.internal.engine.schema.Tags;
import dev.pannier.internal.guard.LimitErrors;
import dev.pannier.internal.message.Message;
import dev.pannier.internal.message.Slice;
import dev.pannier.spi.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A message in the native format, read by the definitions that it carries.
 *
 * <pre>{@code
 * StoredMessage message = StoredMessage.of(bytes);
 * List<Object> costs = message.valuesAt("items[*].cost");
 * }</pre>
 *
 * <p>No class of the application is loaded, no code is generated and no hook runs, so no allow list
 * is needed. Opening a message passes over it once and checks its structure; a value is decoded
 * only when it is asked for. Names and values are those that were stored: renames and conversions
 * do not apply.
 *
 * <p>A message may be shared between threads. It keeps the array that it was given, which must not
 * change afterwards. Every failure is a {@link SerializationException}.
 */
public final class StoredMessage {
  private final byte[] bytes;
  private final int rootOffset;
  private final int end;
  private final Limits limits;
  private final List<StoredType> types = new ArrayList<>(4);
  private final Outline outline = new Outline(new Types());

  private StoredMessage(byte[] bytes, int offset, int length, Limits limits) {
    this.bytes = bytes;
    this.end = offset + length;
    this.limits = limits;
    ByteReader in = readerAt(offset);
    if (in.peekByte() == Tags.ROOT_CLASS) {
      in.readByte();
      Definitions.readName(in, in.readCount());
    }
    this.rootOffset = in.keptOffset();
    outline.add(in);
    in.checkNothingFollows();
  }

  /**
   * Opens a message, with any compression, under the default limits.
   *
   * @throws UnreadableFormatException if it is not in the native format
   */
  public static StoredMessage of(byte[] message) {
    return of(message, Limits.DEFAULTS);
  }

  /** Opens a message under these limits. Those on size and on allocation apply. */
  public static StoredMessage of(byte[] message, Limits limits) {
    Message opened =
        Message.open(Arguments.notNull(message, "message"), Arguments.notNull(limits, "limits"));
    if (!opened.formatName().equals("pannier")) {
      throw new UnreadableFormatException(
          "The message is in the format \""
              + opened.formatName()
              + "\". Only the native format can be read without its classes");
    }
    Slice body = opened.bodyArray();
    if (body != null) {
      return new StoredMessage(body.bytes, body.offset, body.length, limits);
    }
    byte[] unpacked = unpack(opened.bodyStream(), limits);
    opened.checkEnded();
    return new StoredMessage(unpacked, 0, unpacked.length, limits);
  }

  static byte[] unpack(InputStream body, Limits limits) {
    // The pieces and the whole exist together for a moment.
    int room = (int) Math.min(limits.maxAllocation() / 2, Integer.MAX_VALUE - 8);
    try {
      byte[] unpacked = body.readNBytes(room);
      if (unpacked.length == room && body.read() >= 0) {
        throw LimitErrors.allocation(limits);
      }
      return unpacked;
    } catch (IOException e) {
      throw new SerializationException("Could not unpack the message", e);
    }
  }

  /** Returns the value that was serialized. */
  public StoredValue root() {
    return StoredValue.at(this, readerAt(rootOffset));
  }

  /**
   * Returns the values at a path, such as {@code customer.name}, in their stored order.
   *
   * @throws IllegalArgumentException if the text is not a path
   * @see FieldPath
   */
  public List<@Nullable Object> valuesAt(String path) {
    return valuesAt(FieldPath.parse(path));
  }

  /**
   * Returns the values at a path, in their stored order. A scalar is given as its {@linkplain
   * StoredValue#value() value}, an enum constant as its name, a stored null as null, and anything
   * else as a {@link StoredValue}. Where the path leads nowhere, it adds nothing to the list.
   */
  public List<@Nullable Object> valuesAt(FieldPath path) {
    return valuesAt(path, opaque -> {});
  }

  /**
   * Like {@link #valuesAt(FieldPath)}, and tells {@code onOpaque} of each object where a step finds
   * nothing although the live object may have it: hooks or a codec wrote the object in their own
   * way, or the step asks for the elements of what is not a JDK collection.
   */
  public List<@Nullable Object> valuesAt(FieldPath path, Consumer<StoredValue> onOpaque) {
    Arguments.notNull(onOpaque, "onOpaque");
    ByteReader budget = readerAt(end);
    List<StoredValue> selected = Arguments.notNull(path, "path").select(root(), budget, onOpaque);
    List<@Nullable Object> values = new ArrayList<>(selected.size());
    for (StoredValue found : selected) {
      // A shared value is decoded once for each way to it.
      budget.charge(found.isLeaf() ? found.decodedSize() : 0);
      values.add(found.isLeaf() ? found.value() : found);
    }
    return Collections.unmodifiableList(values);
  }

  /** Returns the names of the classes that the message defines, with their stored superclasses. */
  public Set<String> classNames() {
    Set<String> names = new LinkedHashSet<>();
    for (StoredType type : types) {
      names.add(type.className());
      if (type instanceof Definition definition) {
        for (Definition.Layer layer : definition.layers()) {
          names.add(layer.className());
        }
      }
    }
    return Collections.unmodifiableSet(names);
  }

  /** Returns the classes that the message defines, in the order of their first use. */
  public List<StoredClass> classes() {
    return StoredClass.allOf(types);
  }

  ByteReader readerAt(int offset) {
    return new ByteReader(bytes, offset, end - offset, limits);
  }

  Outline outline() {
    return outline;
  }

  private final class Types implements Outline.TypeTable {
    @Override
    public int typeCount() {
      return types.size();
    }

    @Override
    public StoredType storedType(int number) {
      return types.get(number);
    }

    @Override
    public void addType(StoredType type) {
      types.add(type);
    }
  }
}
