package dev.pannier.internal.javaformat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Finds the keys of a {@code Set.of} or {@code Map.of} that is being written. An object stream
 * shows only the collection's closed proxy, so the proxy is copied with a ticket in place of each
 * member, and the copy says which tickets are keys.
 */
final class ImmutableKeys extends ObjectOutputStream {
  /** Fewer members than this cost little, however they collide. */
  static final int WORTH_FINDING = 1024;

  private final ByteArrayOutputStream bytes;
  private final Object proxy;
  private final List<Object> members = new ArrayList<>();

  private ImmutableKeys(ByteArrayOutputStream bytes, Object proxy) throws IOException {
    super(bytes);
    this.bytes = bytes;
    this.proxy = proxy;
    enableReplaceObject(true);
  }

  static List<Object> of(Object proxy) throws IOException {
    try {
      return new ImmutableKeys(new ByteArrayOutputStream(), proxy).keys();
    } catch (HasNoKeys | ClassNotFoundException | InvalidClassException e) {
      // The last two: a Class among the members gets no ticket, or jdk.serialFilter refuses.
      return List.of();
    }
  }

  @Override
  protected Object replaceObject(Object value) {
    if (value == proxy) {
      return value;
    }
    members.add(value);
    return members.size() - 1;
  }

  /** The proxy's one field, its kind, has just been written. A list need not be copied. */
  @Override
  public void writeInt(int length) throws IOException {
    flush();
    if (KeyWork.membersPerKey(bytes.toByteArray()[bytes.size() - 1]) == 0) {
      throw new HasNoKeys();
    }
    super.writeInt(length);
  }

  private List<Object> keys() throws IOException, ClassNotFoundException {
    writeObject(proxy);
    flush();
    Object copy = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    List<Object> keys = new ArrayList<>();
    for (Object key : copy instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) copy) {
      keys.add(key instanceof Integer ticket ? members.get(ticket) : key);
    }
    return keys;
  }

  private static final class HasNoKeys extends RuntimeException {
    private static final long serialVersionUID = 1L;

    HasNoKeys() {
      super(null, null, false, false);
    }
  }
}
