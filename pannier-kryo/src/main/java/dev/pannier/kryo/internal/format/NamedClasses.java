package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.DefaultClassResolver;
import com.esotericsoftware.kryo.util.IdentityMap;
import com.esotericsoftware.kryo.util.Util;
import dev.pannier.IncompatibleClassException;
import dev.pannier.UnavailableClassException;
import dev.pannier.kryo.internal.guard.Failures;
import dev.pannier.kryo.internal.guard.GuardedKryo;
import dev.pannier.spi.FormatContext;
import java.lang.invoke.SerializedLambda;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads the class in front of each value.
 *
 * <pre>
 * class = varint 0                          null
 *       | varint 1, encoding byte, name     the first use of a class in this message
 *       | varint 2 + i                      class i of {@link #WELL_KNOWN}
 *       | varint 32 + i                     the class that this message named i-th
 * </pre>
 */
@SuppressWarnings("rawtypes") // Kryo's signatures are raw.
final class NamedClasses extends DefaultClassResolver {
  private static final int NULL = 0;
  private static final int NEW_NAME = 1;
  private static final int FIRST_WELL_KNOWN = 2;
  private static final int FIRST_NAMED = 32;
  private static final int KEPT_CODES = 128;

  /** Each missing class costs a search of the class path. */
  private static final int MAX_MISSING_CLASSES = 256;

  /** Stored by position: add only at the end, and no further than {@link #FIRST_NAMED}. */
  private static final List<Class<?>> WELL_KNOWN =
      List.of(
          String.class,
          Integer.class,
          Long.class,
          Double.class,
          Boolean.class,
          Float.class,
          Short.class,
          Byte.class,
          Character.class,
          byte[].class,
          Object[].class,
          ArrayList.class,
          HashMap.class,
          HashSet.class,
          LinkedHashMap.class,
          LinkedHashSet.class,
          Date.class,
          BigDecimal.class,
          UUID.class,
          Instant.class,
          LocalDate.class);

  /** What this Kryo knows of one class. Numbers ending in "In" are those of a message. */
  final class Known {
    final Class<?> type;
    private @Nullable Registration registration;
    private @Nullable Registration withoutCustomSerializer;
    private byte @Nullable [] introduction;
    private long approvedIn;
    private long writtenIn;
    private int code;

    Known(Class<?> type) {
      this.type = type;
    }

    /** Made late, since a serializer may initialize the class. */
    Registration registration() {
      if (registration == null) {
        Registration explicit = getRegistration(type);
        registration = explicit != null ? explicit : registerImplicit(type);
      }
      return registration;
    }

    private Registration readerOf(Encoding stored) {
      if (Encoding.of(registration().getSerializer()) == stored) {
        return registration();
      }
      if (withoutCustomSerializer == null) {
        withoutCustomSerializer = new Registration(type, Serializers.chooseOwn(type), NAME);
      }
      Serializer<?> own = withoutCustomSerializer.getSerializer();
      if (Encoding.of(own) != stored && !(own instanceof RefusingSerializer)) {
        throw new IncompatibleClassException(
            stored == Encoding.CUSTOM
                ? type.getName()
                    + " was written by a serializer of its own, which it does not have here."
                    + " Register that serializer with KryoFormat.builder()"
                : type.getName()
                    + " was another kind of class when it was written. Read it with the version of"
                    + " the class that wrote it");
      }
      return withoutCustomSerializer;
    }
  }

  private final boolean oneAllowList;
  private final IdentityMap<Class<?>, Known> byClass = new IdentityMap<>();
  private final @Nullable Known[] wellKnown = new Known[FIRST_NAMED];

  /** The classes that {@link #loaderOfNames} gave. */
  private final Map<String, Known> byName = new HashMap<>();

  private @Nullable ClassLoader loaderOfNames;

  /** The readers of the classes that this message has used. */
  private @Nullable Registration[] byCode = new Registration[KEPT_CODES];

  private int nextCode = FIRST_NAMED;
  private int missingClasses;
  private Class<?> rootType = Object.class;

  NamedClasses(boolean oneAllowList) {
    this.oneAllowList = oneAllowList;
  }

  private FormatKryo owner() {
    return (FormatKryo) kryo;
  }

  Class<?> rootType() {
    return rootType;
  }

  /** Returns the class that {@code type} is stored as, once the allow list has passed it. */
  Known approved(Class<?> type) {
    return approve(known(type));
  }

  private Known known(Class<?> type) {
    Known known = byClass.get(type);
    if (known == null) {
      owner().caches(type.getClassLoader());
      Class<?> stored = type.isPrimitive() ? Util.getWrapperClass(type) : type;
      if (getRegistration(stored) == null) {
        stored = Serializers.storedAs(stored);
      }
      known = stored == type ? new Known(type) : known(stored);
      byClass.put(type, known);
    }
    return known;
  }

  private Known approve(Known known) {
    long message = oneAllowList ? 1 : owner().messageNumber();
    if (known.approvedIn != message) {
      owner().guard().checkAllowed(known.type);
      known.approvedIn = message;
    }
    return known;
  }

  @Override
  public @Nullable Registration writeClass(Output output, @Nullable Class type) {
    if (type == null) {
      output.writeByte(NULL);
      return null;
    }
    Known known = known(type);
    if (known.writtenIn == owner().messageNumber()) {
      output.writeVarInt(known.code, true);
    } else {
      introduce(output, approve(known));
    }
    return known.registration;
  }

  private void introduce(Output output, Known known) {
    if (known.introduction == null) {
      Encoding encoding = Encoding.of(known.registration().getSerializer());
      int index = encoding == Encoding.CUSTOM ? -1 : WELL_KNOWN.indexOf(known.type);
      Output bytes = new Output(64, -1);
      if (index >= 0) {
        known.code = FIRST_WELL_KNOWN + index;
        bytes.writeByte(known.code);
      } else {
        bytes.writeByte(NEW_NAME);
        bytes.writeByte(encoding.code);
        bytes.writeString(known.type.getName());
      }
      known.introduction = bytes.toBytes();
    }
    if (known.introduction[0] == NEW_NAME) {
      known.code = nextCode++;
    }
    output.writeBytes(known.introduction);
    known.writtenIn = owner().messageNumber();
  }

  @Override
  public @Nullable Registration readClass(Input input) {
    int code = input.readVarInt(true);
    Registration met = code >= 0 && code < nextCode ? byCode[code] : null;
    return met != null || code == NULL ? met : readFirstUse(input, code);
  }

  private Registration readFirstUse(Input input, int code) {
    if (code >= FIRST_WELL_KNOWN && code - FIRST_WELL_KNOWN < WELL_KNOWN.size()) {
      Registration registration = readWellKnown(code);
      byCode[code] = registration;
      return registration;
    } else if (code == NEW_NAME) {
      Registration registration = readNewName(input);
      if (nextCode == byCode.length) {
        byCode = Arrays.copyOf(byCode, nextCode * 2);
      }
      byCode[nextCode++] = registration;
      return registration;
    }
    throw Failures.damaged("it refers to a class that it has not named");
  }

  private Registration readWellKnown(int code) {
    Known known = wellKnown[code];
    if (known == null) {
      known = wellKnown[code] = known(WELL_KNOWN.get(code - FIRST_WELL_KNOWN));
    }
    checkIfRoot(approve(known).type);
    return known.readerOf(known.type == Object[].class ? Encoding.SEQUENCE : Encoding.BUILT_IN);
  }

  private Registration readNewName(Input input) {
    owner().guard().chargeAllocation(GuardedKryo.OBJECT_SIZE);
    Encoding encoding = Encoding.of(input.readByte());
    String name = LeafSerializer.readText(input);
    Known known;
    try {
      known = load(name);
    } catch (UnavailableClassException e) {
      if (!owner().references.isSkipping() || ++missingClasses > MAX_MISSING_CLASSES) {
        throw e;
      }
      return LostSerializer.registrationFor(encoding, e);
    }
    checkIfRoot(known.type);
    return known.readerOf(encoding);
  }

  private Known load(String name) {
    FormatContext context = owner().guard().context();
    if (context.classLoader() != loaderOfNames) {
      loaderOfNames = context.classLoader();
      owner().caches(loaderOfNames);
      byName.clear();
    }
    Known known = byName.get(name);
    if (known == null) {
      known = known(context.loadClass(name));
      byName.put(name, known);
    }
    return approve(known);
  }

  private void checkIfRoot(Class<?> type) {
    if (owner().takeRoot()) {
      rootType = type;
      FormatContext context = owner().guard().context();
      // A lambda has no class until it is read, but can only be expected as an interface.
      if (type != SerializedLambda.class || !context.expectedType().isInterface()) {
        context.checkRoot(type);
      }
    }
  }

  @Override
  public void reset() {
    if (byCode.length > KEPT_CODES) {
      byCode = new Registration[KEPT_CODES];
    } else {
      Arrays.fill(byCode, 0, nextCode, null);
    }
    nextCode = FIRST_NAMED;
    missingClasses = 0;
  }
}
