package dev.pannier.internal.engine;

import dev.pannier.IncompatibleClassException;
import dev.pannier.internal.ClassChanges;
import dev.pannier.internal.Primitives;
import dev.pannier.internal.Settings;
import dev.pannier.internal.UserCodecs;
import dev.pannier.internal.engine.builtin.ArrayCodec;
import dev.pannier.internal.engine.builtin.Builtins;
import dev.pannier.internal.engine.builtin.EnumCodec;
import dev.pannier.internal.engine.builtin.SingletonCodec;
import dev.pannier.internal.engine.codegen.FieldsReader;
import dev.pannier.internal.engine.graph.ClassCache;
import dev.pannier.internal.engine.graph.DefinedReader;
import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.TypeReader;
import dev.pannier.internal.engine.graph.TypeReaders;
import dev.pannier.internal.engine.hooks.ExternalReader;
import dev.pannier.internal.engine.hooks.HookedReader;
import dev.pannier.internal.engine.hooks.JdkStreamReader;
import dev.pannier.internal.engine.hooks.UserCodec;
import dev.pannier.internal.engine.model.ClassModel;
import dev.pannier.internal.engine.model.ReadPlan;
import dev.pannier.internal.engine.model.Singletons;
import dev.pannier.internal.engine.schema.Builtin;
import dev.pannier.internal.engine.schema.Definition;
import dev.pannier.internal.engine.schema.Definition.Kind;
import dev.pannier.internal.engine.schema.Definitions;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Chooses the reader for each stored definition, and refuses one that today's class cannot take.
 */
final class Readers extends TypeReaders {
  /** Far more than the versions of a class that are alive at once; forged ones cannot pile up. */
  private static final int MAX_VERSIONS = 64;

  /** Generated code for a definition that equals today's depends on no setting, so it is shared. */
  private static final ClassCache<FieldsReader> UNCHANGED =
      new ClassCache<>() {
        @Override
        protected FieldsReader create(Class<?> type) {
          ClassModel model = ClassModel.of(type);
          return FieldsReader.generate(new ReadPlan(model, model.definition(), ClassChanges.NONE));
        }
      };

  private final Settings settings;
  private final StoredNames names = new StoredNames();
  private final RecentDefinitions recent = new RecentDefinitions();

  /** Keeps each reader for as long as its class lives. */
  private final ClassCache<Map<ByteBuffer, DefinedReader>> versions = new Versions();

  private static final class Versions extends ClassCache<Map<ByteBuffer, DefinedReader>> {
    @Override
    protected Map<ByteBuffer, DefinedReader> create(Class<?> type) {
      return new ConcurrentHashMap<>();
    }
  }

  Readers(Settings settings) {
    this.settings = settings;
  }

  @Override
  protected TypeReader newReader(Builtin type) {
    Builtins.checkNotDenied(type, settings.allowList());
    return Builtins.reader(type, names);
  }

  @Override
  protected DefinedReader forBytes(GraphReader in, int at, int length) {
    DefinedReader reader = recent.get(in.buffer(), at, length, in.call().classLoader());
    if (reader == null) {
      reader = forDefinition(in, Definitions.parse(in, at, length));
      recent.put(in.buffer(), at, length, in.call().classLoader(), reader);
    }
    return reader;
  }

  @Override
  protected DefinedReader forDefinition(GraphReader in, Definition stored) {
    String name = settings.changes().currentClassName(stored.className());
    UserCodecs.Entry codec = stored.kind() == Kind.CODEC ? settings.codecs().named(name) : null;
    Class<?> type = codec != null ? codec.type() : names.resolve(in, stored.className());
    // Before the reader is made, since that may run the class's initializer.
    in.types().checkIfRoot(stored, type);
    Map<ByteBuffer, DefinedReader> known = versions.get(type);
    byte[] encoded = Definitions.encode(stored);
    DefinedReader reader = known.get(ByteBuffer.wrap(encoded));
    if (reader == null) {
      try {
        reader = create(in, type, stored, encoded);
      } catch (LinkageError e) {
        throw FailurePath.unusable(type, e);
      }
      if (known.size() >= MAX_VERSIONS) {
        known.clear();
      }
      known.put(ByteBuffer.wrap(encoded), reader);
    }
    return reader;
  }

  private DefinedReader create(GraphReader in, Class<?> type, Definition stored, byte[] encoded) {
    switch (stored.kind()) {
      case CODEC -> {
        UserCodecs.Entry codec = settings.codecs().named(type.getName());
        if (codec == null) {
          throw new IncompatibleClassException(
              "Class "
                  + type.getName()
                  + " was written by a codec. Give this serializer one, with codec(...)");
        }
        return UserCodec.reader(codec, stored);
      }
      case ENUM -> {
        if (type.isEnum()) {
          return new EnumCodec(type, stored);
        }
      }
      case ARRAY -> {
        if (type.isArray() && !type.getComponentType().isPrimitive()) {
          return new ArrayCodec(type, stored);
        }
      }
      case SINGLETON -> {
        Field instance = Singletons.instanceField(type);
        if (instance != null) {
          return new SingletonCodec(instance, stored);
        }
      }
      case OBJECT, RECORD, EXTERNALIZABLE, JDK_STREAM -> {
        if (hasFields(type) && canRead(ClassModel.of(type), stored)) {
          return objectReader(in, ClassModel.of(type), stored, encoded);
        }
      }
    }
    throw new IncompatibleClassException(
        "Class "
            + type.getTypeName()
            + " was stored as "
            + stored.kind().name().toLowerCase(Locale.ROOT)
            + " and is now of another kind, or abstract. Change it back, or keep the old class"
            + " with a readResolve that returns the new one");
  }

  /** A forged definition must not get a JDK class built around its own codec and guards. */
  private static boolean hasFields(Class<?> type) {
    Builtin builtin = Builtins.typeOf(type);
    return (builtin == null || Builtins.mayUseJdkStream(builtin))
        && !Modifier.isAbstract(type.getModifiers())
        && !Enum.class.isAssignableFrom(type)
        && !Primitives.isStringOrBox(type)
        && !type.getName().equals("java.util.CollSer");
  }

  /** A class may become a record and the other way round, unless a hook wrote it. */
  private static boolean canRead(ClassModel model, Definition stored) {
    if (model.kind() != Kind.RECORD) {
      return model.kind() == (stored.kind() == Kind.RECORD ? Kind.OBJECT : stored.kind());
    }
    boolean fieldsOnly = stored.kind() == Kind.RECORD || stored.kind() == Kind.OBJECT;
    for (Definition.Layer layer : stored.layers()) {
      fieldsOnly &= !layer.framed();
    }
    return fieldsOnly;
  }

  private DefinedReader objectReader(
      GraphReader in, ClassModel model, Definition stored, byte[] encoded) {
    if (model.kind() == Kind.EXTERNALIZABLE) {
      ReadPlan.checkUid(model, stored, settings.changes());
      return new ExternalReader(model, stored);
    }
    FieldsReader fields;
    if (Arrays.equals(encoded, model.tag().bytes())) {
      fields = UNCHANGED.get(model.type());
    } else {
      in.types().chargeNewReader();
      ReadPlan plan = new ReadPlan(model, stored, settings.changes());
      if (model.kind() == Kind.JDK_STREAM) {
        plan.checkInitializersStandAlone((value, owner) -> Trial.mayReach(value, owner, in.call()));
      }
      fields = FieldsReader.generate(plan);
    }
    return model.kind() == Kind.JDK_STREAM
        ? new JdkStreamReader(fields, names)
        : HookedReader.around(fields);
  }
}
