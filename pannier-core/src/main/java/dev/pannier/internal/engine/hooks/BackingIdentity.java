package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.Rehash;
import dev.pannier.internal.engine.model.Access;
import dev.pannier.internal.engine.model.JavaHooks;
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
 * Tells which collection a view wraps, where that has a {@code writeReplace}: so that a view of an
 * {@link EnumSet} stays live, and a large immutable collection is not written once for each view.
 *
 * <p>The JDK's stream shows such a collection only as a copy. But it gives the original a handle,
 * and the same one wherever it meets it again. So here the first collection seen under a handle,
 * original or copy, stands for all of them.
 */
public final class BackingIdentity extends ObjectOutputStream {
  /** In a wrapper written before: a tag, a reference to its class, and a reference's tag. */
  private static final int BACKING_HANDLE_AT = 7;

  private static final int FEW_MEMBERS = 16;

  private final ByteArrayOutputStream bytes;
  private final Map<Integer, Object> byHandle = new HashMap<>();
  private @Nullable Object wrapper;
  private boolean wrapperIsNext;

  private BackingIdentity(ByteArrayOutputStream bytes) throws IOException {
    super(bytes);
    this.bytes = bytes;
    enableReplaceObject(true);
  }

  /** Returns whether what a view showed as its content may be a copy, and is worth looking up. */
  public static boolean isNeeded(Object wrapper, Object shown) {
    Class<?> type = shown.getClass();
    return shown instanceof EnumSet
        || ((Access.isJdk(type)
                ? type.getName().startsWith("java.util.ImmutableCollections")
                : JavaHooks.readResolve(type) != null)
            && Rehash.sizeOf(wrapper) > FEW_MEMBERS);
  }

  /** Returns what to write as the content of {@code wrapper}, given a copy of that content. */
  public static Object backingOf(GraphWriter out, Object wrapper, Object copy) {
    WriteState state = WriteState.of(out);
    try {
      if (state.backings == null) {
        state.backings = new BackingIdentity(new ByteArrayOutputStream());
        for (Object written : out.objectsSoFar()) {
          if (written instanceof EnumSet) {
            state.backings.first(written, written, false);
          }
        }
      }
      return state.backings.first(wrapper, copy, true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the set to write in place of this one. */
  public static Object representative(GraphWriter out, Object set) {
    BackingIdentity known = out.hookState == null ? null : WriteState.of(out).backings;
    try {
      return known == null ? set : known.first(set, set, false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Object first(Object subject, Object set, boolean isWrapper) throws IOException {

    // The second time, the set is sure to be written as its handle.
    for (int i = 0; i < 2; i++) {
      flush();
      bytes.reset();
      wrapper = null;
      wrapperIsNext = isWrapper;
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
    if (wrapperIsNext) {
      // It may be the replacement of the wrapper that was given.
      wrapper = object;
      wrapperIsNext = false;
    }
    return object == wrapper ? object : new String(new char[0]);
  }

  @Override
  protected void writeClassDescriptor(ObjectStreamClass descriptor) {}
}
