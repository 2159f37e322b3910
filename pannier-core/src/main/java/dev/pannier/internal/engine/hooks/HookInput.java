package dev.pannier.internal.engine.hooks;

import dev.pannier.IncompatibleClassException;
import dev.pannier.internal.engine.codegen.FieldsReader;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.model.JavaHooks;
import dev.pannier.internal.engine.model.LayerModel;
import dev.pannier.internal.engine.model.ReadPlan;
import dev.pannier.internal.engine.model.Slot;
import dev.pannier.internal.engine.schema.Scalars;
import dev.pannier.internal.engine.schema.Tags;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.NotActiveException;
import java.io.ObjectInputStream;
import java.io.ObjectInputValidation;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one call of a hook or codec reads from: one frame, or the fields of a layer that was written
 * without a hook. What the hook leaves is skipped, except that fields are still set.
 */
final class HookInput extends ObjectInputStream {
  /** The stored layer of an object that is being read. */
  record Fields(Object object, int index, FieldsReader reader) {
    ReadPlan.Layer layer() {
      return reader.plan().layers().get(index);
    }
  }

  private final GraphReader in;
  private final int id;
  private final @Nullable Fields fields;
  private final boolean framed;
  private boolean bareFieldsLeft;
  private boolean fieldsWanted;
  private boolean fieldsFound;
  private int blockLeft;
  private boolean finished;
  private @Nullable DataInputStream data;
  private @Nullable JdkGuard guard;

  /** After a failure the position in the message is lost, even if the hook swallows it. */
  private @Nullable RuntimeException failure;

  HookInput(GraphReader in, int id, @Nullable Fields fields) throws IOException {
    this.in = in;
    this.id = id;
    this.fields = fields;
    this.framed = fields == null || fields.layer().stored().framed();
    this.bareFieldsLeft = !framed;
    LayerModel local = fields == null ? null : fields.layer().local();
    this.fieldsWanted = fields != null && (local == null || local.readObject() == null);
  }

  /** Holds a hook of the JDK's to the limits. A user's own code is not bounded. */
  void guard(JdkGuard guard) {
    this.guard = guard;
    setObjectInputFilter(guard);
  }

  void finish() throws IOException {
    checkUsable();
    if (bareFieldsLeft) {
      setFields();
    }
    while (framed) {
      in.skip(blockLeft);
      blockLeft = 0;
      if (!nextBlock()) {
        if (in.peekByte() == Tags.END) {
          in.readByte();
          break;
        }
        in.skipValue();
      }
    }
    finished = true;
    if (fields != null && fieldsWanted && !fieldsFound) {
      checkNoFieldIsLost(fields.layer());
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

  @Override
  protected @Nullable Object readObjectOverride() throws IOException {
    if (hasBytes() || !framed) {
      throw JavaHooks.noObjectNext(blockLeft);
    }
    try {
      if (in.peekByte() == Tags.END) {
        throw JavaHooks.noObjectNext(0);
      }
      Object value = in.readBuilt();
      in.beforeUserCode(id, false);
      if (guard != null) {
        guard.admit(value);
      }
      return value;
    } catch (RuntimeException e) {
      throw failed(e);
    }
  }

  @Override
  public @Nullable Object readUnshared() throws IOException {
    if (!hasBytes() && framed && Tags.isReference(in.peekByte())) {
      throw new InvalidObjectException("cannot read back reference as unshared");
    }
    return readObjectOverride();
  }

  @Override
  public void registerValidation(ObjectInputValidation validation, int priority)
      throws InvalidObjectException {
    if (validation == null) {
      throw new InvalidObjectException("null callback");
    }
    ReadState.of(in).addValidation(validation, priority);
  }

  // Fields

  @Override
  public void defaultReadObject() throws IOException {
    activeFields();
    fieldsWanted = true;
    try {
      if (takeFields()) {
        setFields();
        in.beforeUserCode(id, true);
      }
    } catch (RuntimeException e) {
      throw failed(e);
    }
  }

  @Override
  public GetField readFields() throws IOException {
    Fields active = activeFields();
    GetFields values = new GetFields(active);
    fieldsWanted = true;
    try {
      if (takeFields()) {
        fieldsFound = true;
        values.readFrom(in);
        in.beforeUserCode(id, false);
      }
    } catch (RuntimeException e) {
      throw failed(e);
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

  private boolean hasBytes() throws IOException {
    checkUsable();
    try {
      return blockLeft > 0 || (framed && nextBlock());
    } catch (RuntimeException e) {
      throw failed(e);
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

  @Override
  public int read() throws IOException {
    if (!hasBytes()) {
      return -1;
    }
    blockLeft--;
    try {
      return in.readByte();
    } catch (RuntimeException e) {
      throw failed(e);
    }
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    if (length == 0 || !hasBytes()) {
      return length == 0 ? 0 : -1;
    }
    int size = Math.min(length, blockLeft);
    try {
      in.readInto(bytes, offset, size);
    } catch (RuntimeException e) {
      throw failed(e);
    }
    blockLeft -= size;
    return size;
  }

  @Override
  public int available() throws IOException {
    return hasBytes() ? blockLeft : 0;
  }

  private void checkUsable() throws NotActiveException {
    if (failure != null) {
      throw failure;
    }
    if (finished) {
      throw new NotActiveException("the stream was kept after the hook returned");
    }
  }

  private RuntimeException failed(RuntimeException e) {
    failure = e;
    return e;
  }

  private DataInputStream data() {
    if (data == null) {
      data = new DataInputStream(this);
    }
    return data;
  }

  @Override
  public boolean readBoolean() throws IOException {
    return data().readBoolean();
  }

  @Override
  public byte readByte() throws IOException {
    return data().readByte();
  }

  @Override
  public int readUnsignedByte() throws IOException {
    return data().readUnsignedByte();
  }

  @Override
  public char readChar() throws IOException {
    return data().readChar();
  }

  @Override
  public short readShort() throws IOException {
    return data().readShort();
  }

  @Override
  public int readUnsignedShort() throws IOException {
    return data().readUnsignedShort();
  }

  @Override
  public int readInt() throws IOException {
    return data().readInt();
  }

  @Override
  public long readLong() throws IOException {
    return data().readLong();
  }

  @Override
  public float readFloat() throws IOException {
    return data().readFloat();
  }

  @Override
  public double readDouble() throws IOException {
    return data().readDouble();
  }

  @Override
  public String readUTF() throws IOException {
    return data().readUTF();
  }

  @Override
  @SuppressWarnings("deprecation")
  public @Nullable String readLine() throws IOException {
    return data().readLine();
  }

  @Override
  public void readFully(byte[] bytes) throws IOException {
    data().readFully(bytes);
  }

  @Override
  public void readFully(byte[] bytes, int offset, int length) throws IOException {
    data().readFully(bytes, offset, length);
  }

  @Override
  public int skipBytes(int count) throws IOException {
    return data().skipBytes(count);
  }

  /** The stream belongs to the message, not to the hook. */
  @Override
  public void close() {}
}
