package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.engine.graph.ClassCache;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.schema.Tags;
import dev.pannier.internal.guard.Damage;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputFilter.FilterInfo;
import java.io.ObjectInputStream;
import java.io.ObjectInputValidation;
import java.io.ObjectStreamClass;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Puts together what {@link JdkOutput} took apart, reading the objects inside as they are needed.
 */
final class JdkInput extends ObjectInputStream implements ObjectInputFilter {
  /** The object and a marker, with a class's superclasses on top. Nothing else can nest. */
  private static final int MAX_DEPTH = 256;

  /**
   * A length with no bytes behind it may be true, as that of {@code nCopies} is. At this price a
   * false one gets only a small part of the budget.
   */
  private static final int UNBACKED_SLOT_PRICE = 64;

  /** With no flags a descriptor can name a class, but can never make an instance of it. */
  private static final ClassCache<ObjectStreamClass> NAMES_ONLY =
      new ClassCache<>() {
        @Override
        protected ObjectStreamClass create(Class<?> type) {
          return Enum.class.isAssignableFrom(type)
              ? ObjectStreamClass.lookup(type)
              : Descriptors.of(type.getName(), 0, 0, List.of());
        }
      };

  private final GraphReader in;
  private final Source source;
  private @Nullable JdkStreamReader reader;
  private @Nullable JdkGuard guard;
  private int id;
  private int markers;
  private boolean skipping;
  private @Nullable Class<?> describedClass;

  /** The stream shows each object that it is handed to the filter; those are checked already. */
  private boolean justHandedOver;

  private @Nullable RuntimeException failure;

  private JdkInput(GraphReader in, Source source) throws IOException {
    super(source);
    this.in = in;
    this.source = source;
    enableResolveObject(true);
    setObjectInputFilter(this);
  }

  /** Reads the frame of the object that has this id, and returns the object, resolved. */
  static @Nullable Object readFrame(GraphReader in, int id, JdkStreamReader reader)
      throws IOException, ClassNotFoundException {
    if (in.readByte() != Tags.BLOCK) {
      throw damaged();
    }
    byte[] bytes = in.readBytes(in.readCount());
    JdkInput stream = ReadState.of(in).idleStreams().poll();
    if (stream == null) {
      stream = new JdkInput(in, new Source());
    }
    stream.source.load(bytes);
    stream.reader = reader;
    stream.guard = new JdkGuard(in, reader.type());
    stream.id = id;
    stream.markers = 0;
    stream.skipping = false;
    stream.justHandedOver = false;
    stream.skipIntroductions(bytes);
    Object object = stream.readObject();
    if (stream.failure != null) {
      throw stream.failure;
    }
    if (stream.source.available() > 0 || in.readByte() != Tags.END) {
      throw damaged();
    }
    if (stream.markers < JdkOutput.LARGE) {
      ReadState.of(in).idleStreams().push(stream);
    }
    return object;
  }

  /** They mean nothing here, but the numbers of the stream's references count them. */
  private void skipIntroductions(byte[] bytes) throws IOException, ClassNotFoundException {
    enableResolveObject(false);
    for (int at = 1; at < bytes.length && bytes[at] == TC_STRING; at = source.position()) {
      readObject();
    }
    enableResolveObject(true);
  }

  static RuntimeException damaged() {
    return Damage.of("the JDK's encoding of an object is malformed");
  }

  @Override
  protected void readStreamHeader() {}

  @Override
  protected ObjectStreamClass readClassDescriptor() throws IOException {
    JdkStreamReader active = Objects.requireNonNull(reader);
    int number = readUnsignedByte();
    if (number < JdkOutput.MARKER_CLASS) {
      describedClass = active.layerClass(number);
      return active.descriptor(number);
    }
    Class<?> named =
        number == JdkOutput.MARKER_CLASS ? Object[].class : active.resolve(in, readUTF());
    describedClass = named;
    return NAMES_ONLY.get(named);
  }

  @Override
  protected Class<?> resolveClass(ObjectStreamClass descriptor) throws ClassNotFoundException {
    if (describedClass == null) {
      // A superclass that is gone. The stream passes over its data.
      throw new ClassNotFoundException(descriptor.getName());
    }
    return describedClass;
  }

  @Override
  protected Class<?> resolveProxyClass(String[] interfaces) {
    throw damaged();
  }

  @Override
  public Status checkInput(FilterInfo info) {
    if (justHandedOver) {
      justHandedOver = false;
      return Status.ALLOWED;
    }
    if (info.depth() > MAX_DEPTH) {
      throw damaged();
    }
    Objects.requireNonNull(guard).noteArray(info);
    // A member of most collections has left at least a byte here.
    long backed = (long) JdkGuard.SLOTS_PER_ENTRY * (source.available() + 4);
    long length = Math.max(0, info.arrayLength());
    in.charge(length * (length > backed ? UNBACKED_SLOT_PRICE : 4));
    return Status.ALLOWED;
  }

  @Override
  protected @Nullable Object resolveObject(@Nullable Object marker) {
    try {
      // The last call is for the object itself, when no value is left in the frame.
      if (in.peekByte() == Tags.END) {
        return marker;
      }
      if (markers++ == 0) {
        if (!(marker instanceof Object[] holder)
            || holder.length != 1
            || !Objects.requireNonNull(reader).type().isInstance(holder[0])) {
          throw damaged();
        }
        in.built(id, holder[0]);
      } else if (!"".equals(marker)) {
        throw damaged();
      }
      if (in.peekByte() == Tags.BLOCK) {
        in.readByte();
        if (in.readCount() != 0) {
          throw damaged();
        }
        skipping = Objects.requireNonNull(reader).skipsRepeatedValues();
      }
      if (skipping) {
        in.skipValue();
        return null;
      }
      Object value = in.readBuilt();
      in.beforeUserCode(id, false);
      Objects.requireNonNull(guard).admit(value);
      justHandedOver = value != null;
      return value;
    } catch (RuntimeException e) {
      failure = e;
      throw e;
    }
  }

  /** The JDK would run these when this one object is complete, not the graph. */
  @Override
  public void registerValidation(ObjectInputValidation validation, int priority) {
    ReadState.of(in).addValidation(Objects.requireNonNull(validation), priority);
  }
}
