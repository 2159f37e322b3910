package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.SerializerFactory;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.pannier.SerializationException;
import dev.pannier.kryo.internal.guard.Failures;
import dev.pannier.kryo.internal.guard.GuardedInput;
import dev.pannier.kryo.internal.guard.GuardedKryo;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The Kryo of the {@code "kryo"} format: references on, classes by name, fields by name. */
@SuppressWarnings("rawtypes") // Kryo's signatures are raw.
public final class FormatKryo extends GuardedKryo {
  final References references;
  final NamedClasses classes;
  final StandIns standIns = new StandIns();

  /** The types of the user's default serializers. Null while Kryo's constructor adds its own. */
  private final @Nullable List<Class<?>> customDefaults;

  /** The levels of nesting that Kryo does not count, as they did not pass through it. */
  private int ownDepth;

  /**
   * Creates an instance with the user's serializers.
   *
   * @param oneAllowList whether all calls come from one serializer, so that a class needs to pass
   *     its allow list only once
   */
  public FormatKryo(List<Consumer<? super Kryo>> setUps, boolean oneAllowList) {
    super(new NamedClasses(oneAllowList));
    references = new References(this);
    classes = (NamedClasses) getClassResolver();
    customDefaults = new ArrayList<>();
    setInstantiatorStrategy(Instantiators.preferringConstructor());
    JdkValues.replacePreregistered(this);
    applyDefaults();
    for (Consumer<? super Kryo> setUp : setUps) {
      apply(setUp);
      applyDefaults();
    }
  }

  private void applyDefaults() {
    setReferenceResolver(references);
    setRegistrationRequired(false);
    setOptimizedGenerics(false);
    setAutoReset(false);
    setMaxDepth(Integer.MAX_VALUE);
  }

  @Override
  protected void writeRoot(Output output, @Nullable Object value) {
    try {
      writeValue(output, value);
    } catch (SerializationException e) {
      throw value == null ? e : withRoot(value.getClass(), e);
    }
    standIns.refuseShared(references);
  }

  @Override
  protected @Nullable Object readRoot(GuardedInput input) {
    Object value;
    try {
      value = readValue(input);
    } catch (SerializationException e) {
      throw withRoot(classes.rootType(), e);
    }
    if (input.position() < input.limit()) {
      throw Failures.damaged("it goes on after its value");
    }
    return value;
  }

  /**
   * Does what {@link #writeClassAndObject} does, byte for byte, with two stack frames fewer for
   * each level of nesting.
   */
  void writeValue(Output output, @Nullable Object value) {
    checkDepth();
    int mark = references.mark();
    Registration registration = classes.writeClass(output, value == null ? null : value.getClass());
    if (value == null || registration == null) {
      return;
    }
    if (!(registration.getSerializer() instanceof FormatSerializer own)) {
      writeObject(output, value, registration.getSerializer());
    } else if (!own.isShared() || references.writeIsNew(output, value)) {
      ownDepth++;
      own.write(this, output, value);
      ownDepth--;
      afterWrite(mark, value);
    }
  }

  /** The counterpart of {@link #writeValue}. */
  @Nullable Object readValue(Input input) {
    checkDepth();
    int mark = references.mark();
    Registration registration = classes.readClass(input);
    if (registration == null) {
      return null;
    }
    Class<?> type = registration.getType();
    if (!(registration.getSerializer() instanceof FormatSerializer own)) {
      return readObject(input, type, registration.getSerializer());
    }
    Object value = own.isShared() ? references.readUnlessNew(input, type) : null;
    if (value == null) {
      ownDepth++;
      value = own.read(this, input, type);
      ownDepth--;
      if (own.isShared()) {
        references.setReadObject(mark, value);
      }
    }
    return afterRead(mark, value);
  }

  @Override
  public int getDepth() {
    return super.getDepth() + ownDepth;
  }

  private static SerializationException withRoot(Class<?> root, SerializationException e) {
    return e.path() == null ? e : Failures.within(root.getSimpleName(), e);
  }

  @Override
  protected void approve(Class<?> type) {
    classes.approved(type);
  }

  @Override
  protected int beforeValue(@Nullable Class<?> declared) {
    return references.mark();
  }

  @Override
  protected void afterWrite(int mark, @Nullable Object value) {
    references.close(mark);
    if (value != null && references.holdsUnfilledCollection(mark) && runsApplicationCode(value)) {
      throw Failures.refused(
          value.getClass(),
          "it is part of a cycle, and its code would be handed a collection that is not yet filled");
    }
  }

  private boolean runsApplicationCode(Object value) {
    return !(getSerializer(value.getClass()) instanceof FormatSerializer own)
        || own.runsApplicationCode();
  }

  @Override
  protected @Nullable Object afterRead(int mark, @Nullable Object value) {
    references.close(mark);
    return value == References.LOST ? null : value;
  }

  @Override
  public Registration getRegistration(Class type) {
    return inCall() ? classes.approved(type).registration() : super.getRegistration(type);
  }

  @Override
  public Serializer getDefaultSerializer(Class type) {
    Serializer annotated = getDefaultSerializerForAnnotatedType(type);
    if (annotated != null) {
      return annotated;
    }
    for (Class<?> custom : Objects.requireNonNull(customDefaults)) {
      if (custom.isAssignableFrom(type)) {
        return super.getDefaultSerializer(type);
      }
    }
    return Serializers.choose(type);
  }

  @Override
  protected @Nullable Serializer getDefaultSerializerForAnnotatedType(Class type) {
    return Rewritten.hasGeneratedSerializer(type)
        ? null
        : super.getDefaultSerializerForAnnotatedType(type);
  }

  @Override
  public void addDefaultSerializer(Class type, Serializer serializer) {
    super.addDefaultSerializer(type, serializer);
    noteCustomDefault(type);
  }

  @Override
  public void addDefaultSerializer(Class type, SerializerFactory factory) {
    super.addDefaultSerializer(type, factory);
    noteCustomDefault(type);
  }

  @Override
  public void addDefaultSerializer(Class type, Class<? extends Serializer> serializer) {
    super.addDefaultSerializer(type, serializer);
    noteCustomDefault(type);
  }

  private void noteCustomDefault(Class<?> type) {
    if (customDefaults != null) {
      customDefaults.add(type);
    }
  }
}
