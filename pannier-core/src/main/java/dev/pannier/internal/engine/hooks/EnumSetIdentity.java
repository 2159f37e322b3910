package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.engine.graph.GraphWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tells which {@link EnumSet} a view wraps, so that the view stays live.
 *
 * <p>The JDK's stream shows such a set only as a copy. But it gives the original a handle, and the
 * same one wherever it meets it again. So here the first set seen under a handle, original or copy,
 * stands for all of them.
 */
public final class EnumSetIdentity extends ObjectOutputStream {
  /** In a wrapper written before: a tag, a reference to its class, and a reference's tag. */
  private static final int BACKING_HANDLE_AT = 7;

  private final ByteArrayOutputStream bytes;
  private final Map<Integer, Object> byHandle = new HashMap<>();
  private @Nullable Object wrapper;

  private EnumSetIdentity(ByteArrayOutputStream bytes) throws IOException {
    super(bytes);
    this.bytes = bytes;
    enableReplaceObject(true);
  }

  /** Returns the set to write as the content of {@code wrapper}, given a copy of that content. */
  public static Object backingOf(GraphWriter out, Object wrapper, Object copy) {
    WriteState state = WriteState.of(out);
    try {
      if (state.enumSets == null) {
        state.enumSets = new EnumSetIdentity(new ByteArrayOutputStream());
        for (Object written : out.objectsSoFar()) {
          if (written instanceof EnumSet) {
            state.enumSets.first(written, written, false);
          }
        }
      }
      return state.enumSets.first(wrapper, copy, true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the set to write in place of this one. */
  public static Object representative(GraphWriter out, Object set) {
    EnumSetIdentity known = out.hookState == null ? null : WriteState.of(out).enumSets;
    try {
      return known == null ? set : known.first(set, set, false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Object first(Object subject, Object set, boolean isWrapper) throws IOException {
    wrapper = isWrapper ? subject : null;
    // The second time, the set is sure to be written as its handle.
    for (int i = 0; i < 2; i++) {
      flush();
      bytes.reset();
      if (isWrapper) {
        writeUnshared(subject);
      } else {
        writeObject(subject);
      }
    }
    flush();
    int handle = ByteBuffer.wrap(bytes.toByteArray()).getInt(isWrapper ? BACKING_HANDLE_AT : 1);
    return byHandle.computeIfAbsent(handle, unused -> set);
  }

  @Override
  protected Object replaceObject(Object object) {
    return object == wrapper ? object : new String(new char[0]);
  }

  @Override
  protected void writeClassDescriptor(ObjectStreamClass descriptor) {}
}
