package dev.pannier.internal.engine;

import dev.pannier.internal.Primitives;
import dev.pannier.internal.Settings;
import dev.pannier.internal.UserCodecs;
import dev.pannier.internal.engine.builtin.ArrayCodec;
import dev.pannier.internal.engine.builtin.Builtins;
import dev.pannier.internal.engine.builtin.EnumCodec;
import dev.pannier.internal.engine.builtin.SingletonCodec;
import dev.pannier.internal.engine.codegen.FieldsWriter;
import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.ScalarWriter;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.graph.TypeWriters;
import dev.pannier.internal.engine.hooks.HookedWriter;
import dev.pannier.internal.engine.hooks.ReplacingWriter;
import dev.pannier.internal.engine.hooks.UserCodec;
import dev.pannier.internal.engine.model.ClassModel;
import dev.pannier.internal.engine.model.JavaHooks;
import dev.pannier.internal.engine.model.Singletons;
import dev.pannier.internal.engine.schema.Builtin;
import dev.pannier.internal.engine.schema.Definition.Kind;
import dev.pannier.internal.guard.AllowList;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;

/** Chooses how each class is written, and refuses it before any of its bytes are. */
final class Writers extends TypeWriters {
  private final Settings settings;

  Writers(Settings settings) {
    this.settings = settings;
  }

  @Override
  protected TypeWriter newWriter(Class<?> type) {
    if (Primitives.isStringOrBox(type)) {
      return ScalarWriter.INSTANCE;
    }
    UserCodecs.Entry codec = settings.codecs().covering(type);
    if (codec != null) {
      return UserCodec.writer(codec);
    }
    AllowList allowList = settings.allowList();
    Builtin builtin = Builtins.typeOf(type);
    if (builtin != null) {
      if (builtin == Builtin.PROXY) {
        allowList.check(type);
      }
      allowList.checkNotDenied(type.getName());
      Builtins.checkNotDenied(builtin, allowList);
      return Builtins.writer(builtin, type);
    }
    // First, so that nobody is told to allow a class that could not be written anyway.
    TypeWriter writer;
    try {
      writer = definedWriter(type);
    } catch (LinkageError e) {
      throw FailurePath.unusable(type, e);
    }
    // A lambda has no name to allow. Its capturing class is checked when it is written.
    if (!type.isHidden()) {
      allowList.check(type);
    }
    return writer;
  }

  private static TypeWriter definedWriter(Class<?> type) {
    if (type.isArray()) {
      return ArrayCodec.writer(type);
    }
    if (Enum.class.isAssignableFrom(type)) {
      return EnumCodec.writer(type);
    }
    Field singleton = Singletons.instanceField(type);
    return singleton != null
        ? SingletonCodec.writer(singleton, Writers::replaceableWriter)
        : replaceableWriter(type);
  }

  private static TypeWriter replaceableWriter(Class<?> type) {
    MethodHandle writeReplace = JavaHooks.writeReplace(type);
    return writeReplace != null
        ? new ReplacingWriter(type, writeReplace, Writers::ownWriter)
        : ownWriter(type);
  }

  private static TypeWriter ownWriter(Class<?> type) {
    ClassModel model = ClassModel.of(type);
    return model.kind() == Kind.RECORD || (model.kind() == Kind.OBJECT && !model.hasHooks())
        ? FieldsWriter.of(type)
        : new HookedWriter(model);
  }
}
