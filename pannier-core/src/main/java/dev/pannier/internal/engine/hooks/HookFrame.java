package dev.pannier.internal.engine.hooks;

import dev.pannier.IncompatibleClassException;
import dev.pannier.internal.engine.codegen.FieldsReader;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.model.Access;
import dev.pannier.internal.engine.model.JavaHooks;
import dev.pannier.internal.engine.model.LayerModel;
import dev.pannier.internal.engine.model.ReadPlan;
import dev.pannier.internal.engine.model.Slot;
import dev.pannier.internal.engine.schema.Scalars;
import dev.pannier.internal.engine.schema.Tags;
import java.io.EOFException;
import java.io.IOException;
import java.io.NotActiveException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one call of a hook or codec reads: one frame, or the fields of a layer that was written
 * without a hook. What the hook leaves is skipped, except that fields are still set.
 */
final class HookFrame {
  /** What a listener is told was skipped, where a hook leaves data that is not a field. */
  private static final String UNREAD = "(unread)";

  /** The stored layer of an object that is being read. */
  record Fields(Object object, int index, FieldsReader reader) {
    ReadPlan.Layer layer() {
      return reader.plan().layers().get(index);
    }
  }

  private final GraphReader in;
  private final int id;
  private final Class<?> type;
  private final @Nullable Fields fields;
  private final boolean framed;
  private boolean bareFieldsLeft;
  private boolean fieldsWanted;
  private boolean fieldsFound;
  private int blockLeft;
  private @Nullable JdkGuard guard;
  private @Nullable HookInput stream;
  private @Nullable HookFrame outer;

  /** After a failure the position in the message is lost, even if the hook swallows it. */
  @Nullable Throwable failure;

  /** For {@code readExternal} or a codec. */
  HookFrame(GraphReader in, int id, Class<?> type) {
    this.in = in;
    this.id = id;
    this.type = type;
    this.fields = null;
    this.framed = true;
  }

  HookFrame(GraphReader in, int id, Fields fields) {
    LayerModel local = fields.layer().local();
    this.in = in;
    this.id = id;
    this.type = fields.reader.type();
    this.fields = fields;
    this.framed = fields.layer().stored().framed();
    this.bareFieldsLeft = !framed;
    this.fieldsWanted = local == null || local.readObject() == null;
  }

  /** Holds a hook of the JDK's to the limits. A user's own code is not bounded. */
  void guard(JdkGuard guard) {
    this.guard = guard;
  }

  @Nullable JdkGuard guard() {
    return guard;
  }

  /** Returns the stream for the hook, which reads this frame until it is {@link #close}d. */
  HookInput open() throws IOException {
    HookInput opened = HookInput.of(in, guard != null);
    stream = opened;
    outer = opened.frame;
    opened.frame = this;
    return opened;
  }

  void close() {
    if (stream != null) {
      stream.frame = outer;
    }
  }

  /** Call once the hook has returned. */
  void finish() {
    checkUsable();
    if (bareFieldsLeft) {
      setFields();
    }
    if (framed && blockLeft == 0 && in.glance() == Tags.END) {
      in.step();
    } else if (framed) {
      skipRest();
    }
    if (fields != null && fieldsWanted && !fieldsFound) {
      checkNoFieldIsLost(fields.layer());
    }
  }

  private void skipRest() {
    boolean skipped = false;
    while (nextBlock() || in.peekByte() != Tags.END) {
      skipped = true;
      if (blockLeft > 0) {
        in.skip(blockLeft);
        blockLeft = 0;
      } else {
        in.skipValue();
      }
    }
    in.step();
    LayerModel local = fields == null ? null : fields.layer().local();
    // No user could retire what the JDK leaves, and a hook with no reader writes its data anew.
    if (skipped
        && (local == null
            || !(Access.isJdk(local.type())
                || (local.writeObject() != null && local.readObject() == null)))) {
      in.call().fieldSkipped(type, UNREAD);
    }
  }

  /** A {@code writeObject} that wrote the fields its own way needs its {@code readObject}. */
  private static void checkNoFieldIsLost(ReadPlan.Layer layer) {
    for (List<Slot> slots : List.of(layer.primitives(), layer.values())) {
      for (Slot slot : slots) {
        if (!slot.isSkipped()) {
          throw new IncompatibleClassException(
              "Field "
                  + layer.stored().className()
                  + slot.step()
                  + " was stored by a writeObject that did not call defaultWriteObject. Keep the"
                  + " readObject that reads what it wrote");
        }
      }
    }
  }

  // Objects

  /** Checks that an object is next. */
  void beforeObject() throws IOException {
    if (hasBytes() || !framed) {
      throw JavaHooks.noObjectNext(blockLeft);
    }
    try {
      if (in.peekByte() == Tags.END) {
        throw JavaHooks.noObjectNext(0);
      }
    } catch (RuntimeException | Error e) {
      failure = e;
      throw e;
    }
  }

  /** Prepares for the hook to get the object that has been read. */
  @Nullable Object handOver(@Nullable Object value) {
    GraphReader.requireBuilt(value);
    in.beforeUserCode(id, false);
    if (guard != null) {
      guard.admit(value);
    }
    return value;
  }

  boolean isReferenceNext() {
    return !hasBytes() && framed && Tags.isReference(in.peekByte());
  }

  // Fields

  /** Returns the layer if its fields are next, for the caller to read; otherwise null. */
  @Nullable Fields beforeFields() throws IOException {
    Fields active = activeFields();
    fieldsWanted = true;
    try {
      boolean next = takeFields();
      fieldsFound |= next;
      return next ? active : null;
    } catch (RuntimeException | Error e) {
      failure = e;
      throw e;
    }
  }

  void afterFields() {
    in.beforeUserCode(id, true);
  }

  GetFields readFields() throws IOException {
    GetFields values = new GetFields(activeFields());
    boolean next = beforeFields() != null;
    try {
      if (next) {
        values.readFrom(in);
        in.beforeUserCode(id, false);
      }
    } catch (RuntimeException | Error e) {
      failure = e;
      throw e;
    }
    return values;
  }

  private Fields activeFields() throws IOException {
    checkUsable();
    if (fields == null) {
      throw new NotActiveException("not in a call to readObject");
    }
    return fields;
  }

  private boolean takeFields() {
    boolean next = framed ? blockLeft == 0 && in.peekByte() == Tags.FIELDS : bareFieldsLeft;
    if (next && framed) {
      in.readByte();
    }
    bareFieldsLeft = false;
    return next;
  }

  private void setFields() {
    if (fields == null) {
      throw Scalars.unknownTag();
    }
    fieldsFound = true;
    fields.reader.readLayer(in, fields.object, fields.index);
  }

  // Bytes

  private boolean hasBytes() {
    checkUsable();
    try {
      return blockLeft > 0 || (framed && nextBlock());
    } catch (RuntimeException | Error e) {
      failure = e;
      throw e;
    }
  }

  /** Moves to the next bytes, unless a value or the end comes first. */
  private boolean nextBlock() {
    while (blockLeft == 0) {
      int tag = in.peekByte();
      if (tag != Tags.BLOCK && tag != Tags.FIELDS) {
        return false;
      }
      in.readByte();
      if (tag == Tags.BLOCK) {
        blockLeft = in.readCount();
      } else {
        setFields();
      }
    }
    return true;
  }

  int read() {
    if (!hasBytes()) {
      return -1;
    }
    blockLeft--;
    try {
      return in.readByte();
    } catch (RuntimeException | Error e) {
      failure = e;
      throw e;
    }
  }

  int read(byte[] bytes, int offset, int length) {
    if (length == 0 || !hasBytes()) {
      return length == 0 ? 0 : -1;
    }
    int size = Math.min(length, blockLeft);
    try {
      in.readInto(bytes, offset, size);
    } catch (RuntimeException | Error e) {
      failure = e;
      throw e;
    }
    blockLeft -= size;
    return size;
  }

  /** Reads a number of up to eight bytes, the highest first, into the low bits of the result. */
  long readNumber(int width) throws EOFException {
    if (!hasBytes() || blockLeft < width) {
      return readSplitNumber(width);
    }
    blockLeft -= width;
    try {
      return Long.reverseBytes(in.readSigned(width)) >>> (Long.SIZE - Byte.SIZE * width);
    } catch (RuntimeException | Error e) {
      failure = e;
      throw e;
    }
  }

  private long readSplitNumber(int width) throws EOFException {
    long number = 0;
    for (int i = 0; i < width; i++) {
      int next = read();
      if (next < 0) {
        throw new EOFException();
      }
      number = number << Byte.SIZE | next;
    }
    return number;
  }

  /** Reads that many characters if all are ASCII and in one piece; otherwise returns null. */
  @Nullable String readIfAscii(int length) {
    try {
      String text = length > blockLeft ? null : in.readIfAscii(length);
      blockLeft -= text == null ? 0 : length;
      return text;
    } catch (RuntimeException | Error e) {
      failure = e;
      throw e;
    }
  }

  void skipIfNext(int value) {
    try {
      if (hasBytes() && in.peekByte() == value) {
        in.step();
        blockLeft--;
      }
    } catch (RuntimeException | Error e) {
      failure = e;
      throw e;
    }
  }

  int available() {
    return hasBytes() ? blockLeft : 0;
  }

  private void checkUsable() {
    if (failure != null) {
      throw Access.unchecked(failure);
    }
  }
}
