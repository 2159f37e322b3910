package dev.pannier.kryo.internal.guard;

import com.esotericsoftware.kryo.ClassResolver;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.InputChunked;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import com.esotericsoftware.kryo.util.ObjectMap;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A Kryo that checks every value against the allow list and the limits, whichever serializer asks
 * for it. All ten of Kryo's methods that write or read a value pass through here.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // Kryo's signatures are raw.
public abstract class GuardedKryo extends Kryo {
  /** The estimate of an object whose size is not known. */
  public static final int OBJECT_SIZE = 24;

  private final GuardedOutput messageOutput = new GuardedOutput();
  private final JavaStreams graphContext = new JavaStreams();

  /** The loaders that live as long as the format does anyway. */
  private final List<ClassLoader> lastingLoaders = new ArrayList<>();

  private Object hold = this;
  private long messageNumber;
  private int maxLevels;
  private boolean atRoot;
  private @Nullable Guard guard;
  private @Nullable GuardedInput messageInput;
  private @Nullable Input lastInput;
  private @Nullable Output lastOutput;

  protected GuardedKryo(ClassResolver classes) {
    super(classes, null);
    addLasting(GuardedKryo.class.getClassLoader());
    addLasting(ClassLoader.getSystemClassLoader());
  }

  /** Runs a user's set-up, then takes back the settings that the guards depend on. */
  protected final void apply(Consumer<? super Kryo> setUp) {
    addLasting(setUp.getClass().getClassLoader());
    setUp.accept(this);
    setAutoReset(false);
  }

  protected abstract void writeRoot(Output output, @Nullable Object value);

  protected abstract @Nullable Object readRoot(GuardedInput input);

  /** Checks a class that is about to be written or read. */
  protected abstract void approve(Class<?> type);

  /** Called before each value. The result is passed to {@code afterWrite} or {@code afterRead}. */
  protected abstract int beforeValue(@Nullable Class<?> declared);

  protected abstract void afterWrite(int mark, @Nullable Object value);

  /** Returns what the serializer that asked for {@code value} gets. */
  protected abstract @Nullable Object afterRead(int mark, @Nullable Object value);

  /** Writes one message. After a failure this instance must not be used again. */
  public final void writeMessage(@Nullable Object value, OutputStream out, Guard call)
      throws IOException {
    begin(call);
    messageOutput.setOutputStream(out);
    try {
      writeRoot(messageOutput, value);
      messageOutput.flush();
    } catch (RuntimeException e) {
      messageOutput.rethrowStreamFailure();
      call.rethrowFailure();
      throw Failures.foreign("write", e);
    }
    messageOutput.rethrowStreamFailure();
    messageOutput.setOutputStream(null);
    end(call);
  }

  /** Reads one message. After a failure this instance must not be used again. */
  public final @Nullable Object readMessage(GuardedInput input) throws IOException {
    Guard call = input.guard();
    begin(call);
    messageInput = input;
    atRoot = true;
    Object value;
    try {
      value = readRoot(input);
    } catch (RuntimeException e) {
      input.rethrowStreamFailure();
      call.rethrowFailure();
      throw Failures.foreign("read", e);
    }
    input.rethrowStreamFailure();
    end(call);
    return value;
  }

  private void begin(Guard call) {
    guard = call;
    messageNumber++;
    maxLevels = call.context().limits().maxDepth();
  }

  private void end(Guard call) {
    call.rethrowFailure();
    reset();
    graphContext.clear(64);
    guard = null;
    messageInput = null;
    lastInput = null;
    lastOutput = null;
    atRoot = false;
  }

  /** Returns false while a set-up runs. */
  protected final boolean inCall() {
    return guard != null;
  }

  public final Guard guard() {
    return Objects.requireNonNull(guard, "This Kryo was used outside a call to Pannier");
  }

  /** Returns a number above zero that no other message of this instance has. */
  public final long messageNumber() {
    return messageNumber;
  }

  /** Returns true once: for the first class that a read meets, which is the root's. */
  public final boolean takeRoot() {
    boolean first = atRoot;
    atRoot = false;
    return first;
  }

  /** Checks and charges a sequence of {@code count} values before it is allocated. */
  public final int claim(Input input, int count, int bytesEach) {
    if (input instanceof GuardedInput guarded) {
      guarded.claimElements(count);
    } else {
      input.validateArrayLength(count);
    }
    guard().chargeAllocation((long) count * bytesEach);
    return count;
  }

  /** Returns what a pool should keep: this instance, or a {@link WeakHold} of it. */
  public final Object hold() {
    return hold;
  }

  /** Notes that this instance now refers to {@code loader} or to one of its classes. */
  public final void caches(@Nullable ClassLoader loader) {
    if (loader != null && hold == this && !lastingLoaders.contains(loader)) {
      hold = new WeakHold(this);
    }
  }

  private void addLasting(@Nullable ClassLoader first) {
    for (ClassLoader loader = first; loader != null; loader = loader.getParent()) {
      lastingLoaders.add(loader);
    }
  }

  @Override
  public final ClassLoader getClassLoader() {
    return guard == null ? super.getClassLoader() : guard.context().classLoader();
  }

  @Override
  public final ObjectMap getGraphContext() {
    return graphContext;
  }

  @Override
  public final void writeClassAndObject(Output output, @Nullable Object value) {
    int mark = enter(output, null);
    super.writeClassAndObject(output, value);
    afterWrite(mark, value);
  }

  @Override
  public final void writeObject(Output output, Object value) {
    int mark = enter(output, value);
    super.writeObject(output, value);
    afterWrite(mark, value);
  }

  @Override
  public final void writeObject(Output output, Object value, Serializer serializer) {
    int mark = enter(output, value);
    super.writeObject(output, value, serializer);
    afterWrite(mark, value);
  }

  @Override
  public final void writeObjectOrNull(Output output, @Nullable Object value, Class type) {
    int mark = enter(output, value);
    super.writeObjectOrNull(output, value, type);
    afterWrite(mark, value);
  }

  @Override
  public final void writeObjectOrNull(
      Output output, @Nullable Object value, Serializer serializer) {
    int mark = enter(output, value);
    super.writeObjectOrNull(output, value, serializer);
    afterWrite(mark, value);
  }

  @Override
  public final @Nullable Object readClassAndObject(Input input) {
    int mark = enter(input, null);
    return afterRead(mark, super.readClassAndObject(input));
  }

  @Override
  public final <T> @Nullable T readObject(Input input, Class<T> type) {
    int mark = enter(input, type);
    return (T) afterRead(mark, super.readObject(input, type));
  }

  @Override
  public final <T> @Nullable T readObject(Input input, Class<T> type, Serializer serializer) {
    int mark = enter(input, type);
    return (T) afterRead(mark, super.readObject(input, type, serializer));
  }

  @Override
  public final <T> @Nullable T readObjectOrNull(Input input, Class<T> type) {
    int mark = enter(input, type);
    return (T) afterRead(mark, super.readObjectOrNull(input, type));
  }

  @Override
  public final <T> @Nullable T readObjectOrNull(Input input, Class<T> type, Serializer serializer) {
    int mark = enter(input, type);
    return (T) afterRead(mark, super.readObjectOrNull(input, type, serializer));
  }

  private int enter(Output output, @Nullable Object unnamed) {
    if (output != lastOutput) {
      lastOutput = output;
    }
    return enter(unnamed == null ? null : unnamed.getClass());
  }

  private int enter(Input input, @Nullable Class<?> declared) {
    watch(input);
    return enter(declared);
  }

  private int enter(@Nullable Class<?> declared) {
    checkDepth();
    if (declared != null) {
      approve(declared);
    }
    return beforeValue(declared);
  }

  protected final void checkDepth() {
    // The strings, numbers and nulls of the deepest object are not a level of their own.
    if (getDepth() > maxLevels) {
      throw guard().tooDeep();
    }
  }

  /** Bounds the lengths in an input that a serializer stacked on the message, such as a chunk. */
  protected final void watch(Input input) {
    if (input != lastInput) {
      lastInput = input;
      if (input != messageInput && messageInput != null) {
        input.setMaxArraySize(stackedBound(input, messageInput));
      }
    }
  }

  private int stackedBound(Input stacked, GuardedInput message) {
    // Only chunks are no longer than the message: another input may be inflating it.
    long bound =
        stacked instanceof InputChunked
            ? message.boundOfRemaining() + bufferedBelow(stacked, message)
            : guard().context().limits().maxAllocation() / 8;
    return (int) Math.min(stacked.getMaxArraySize(), bound);
  }

  private static long bufferedBelow(Input top, GuardedInput message) {
    long buffered = 0;
    for (InputStream in = top; in != message; ) {
      if (!(in instanceof Input input)) {
        return Integer.MAX_VALUE;
      }
      buffered += input.limit() - input.position();
      in = input.getInputStream();
    }
    return buffered;
  }

  /**
   * Kryo's {@code JavaSerializer} checks nothing. It looks for its stream in the graph context
   * before it opens one, so it finds a guarded stream there, however it came to be called.
   */
  private final class JavaStreams extends ObjectMap<Object, Object> {
    @Override
    public <T> @Nullable Object get(T key) {
      Object value = super.get(key);
      if (value == null && key instanceof JavaSerializer) {
        value = open();
        put(key, value);
      }
      return value;
    }

    private Object open() {
      try {
        return lastInput != null
            ? new GuardedObjectInput(lastInput, guard())
            : new GuardedObjectOutput(Objects.requireNonNull(lastOutput), guard());
      } catch (IOException e) {
        throw new KryoException(e);
      }
    }
  }
}
