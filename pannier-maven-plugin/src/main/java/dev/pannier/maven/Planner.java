package dev.pannier.maven;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACC_TRANSIENT;
import static org.objectweb.asm.Opcodes.V1_8;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.FieldNode;

/** Decides what happens to each class of a module, and says why in the report. */
final class Planner {
  private final ClassPath classPath;
  private final Set<String> multiRelease;
  private final Report report;

  /**
   * @param multiRelease the internal names of the classes that have variants for other Java
   *     versions
   */
  Planner(ClassPath classPath, Set<String> multiRelease, Report report) {
    this.classPath = classPath;
    this.multiRelease = multiRelease;
    this.report = report;
  }

  /** Returns the classes to rewrite, by internal name. */
  Map<String, Plan> plan(Collection<CompiledClass> module, ClassPatterns patterns) {
    List<CompiledClass> accepted = new ArrayList<>();
    List<CompiledClass> skipped = new ArrayList<>();
    for (CompiledClass type : module) {
      if (patterns.includes(type.name()) && !type.is(ACC_SYNTHETIC)) {
        String reason = patterns.excludes(type.name()) ? "it is excluded" : reasonToSkip(type);
        if (reason == null) {
          accepted.add(type);
        } else {
          skipped.add(type);
          report.lines().add("Skipped " + type.name() + ": " + reason + ".");
        }
      }
    }

    Map<String, Plan> plans = new LinkedHashMap<>();
    for (CompiledClass type : accepted) {
      Layout layout = Layout.of(type, classPath);
      String reason = reasonForSerializerOnly(type, layout, skipped);
      boolean pinsUid = isSerializableClass(type) && type.field(Names.SERIAL_VERSION_UID).isEmpty();
      plans.put(
          type.internalName(),
          new Plan(
              type, layout, new Additions(true, reason == null, pinsUid), hasKryoMethods(type)));
      String how = reason == null ? "" : " with a Serializer, not as KryoSerializable: " + reason;
      report.lines().add("Rewrote " + type.name() + how + ".");
    }

    Set<CompiledClass> inModule = Set.copyOf(module);
    Predicate<CompiledClass> gainsInterface =
        type ->
            inModule.contains(type)
                ? plans.containsKey(type.internalName())
                    && plans.get(type.internalName()).additions().kryoSerializable()
                : type.earlierAdditions().kryoSerializable();
    for (CompiledClass type : module) {
      if (!plans.containsKey(type.internalName())) {
        checkUntouched(type, gainsInterface);
      }
    }
    report.lines().add("Classes rewritten: " + plans.size() + ", skipped: " + skipped.size() + ".");
    return plans;
  }

  private @Nullable String reasonToSkip(CompiledClass type) {
    if (type.is(ACC_INTERFACE)) {
      return "it is an interface";
    } else if (type.is(ACC_ENUM)) {
      return "it is an enum, which Kryo already writes directly";
    } else if (type.is(ACC_ABSTRACT)) {
      return "it is abstract; each rewritten subclass writes its fields";
    } else if (type.hasDefaultSerializer()) {
      return "it names its own serializer with @DefaultSerializer";
    } else if (classPath.isSubtype(type, Names.KRYO_SERIALIZABLE)) {
      return "it already implements KryoSerializable";
    } else if (classPath.isSubtype(type, "java/util/Collection")
        || classPath.isSubtype(type, "java/util/Map")) {
      return "it is a collection or a map, which Kryo writes by its contents";
    } else if (type.isInner()) {
      return "it is an inner, local or anonymous class; only static nested classes are rewritten";
    } else if ((type.node().version & 0xFFFF) < V1_8) {
      return "it was compiled for a Java older than 8";
    } else if (multiRelease.contains(type.internalName())) {
      return "it has another version under META-INF/versions";
    } else if (isSerializableClass(type)
        && type.field(Names.SERIAL_VERSION_UID).filter(Planner::isIgnoredByJava).isPresent()) {
      return "its serialVersionUID is not a static final long, so the real one cannot be kept";
    }
    for (CompiledClass declarer : classPath.lineage(type)) {
      for (FieldNode field : declarer.instanceFields()) {
        String name = declarer.name() + "." + field.name;
        if (ClassPath.isInJdk(declarer)) {
          return "it inherits fields from " + declarer.name() + ", which the JDK keeps closed";
        } else if ((field.access & ACC_SYNTHETIC) != 0 && (field.access & ACC_TRANSIENT) == 0) {
          return "the field " + name + " was generated by a compiler or another tool";
        } else if (CompiledClass.annotations(field.visibleAnnotations).stream()
            .anyMatch(annotation -> annotation.startsWith("L" + Names.KRYO_PACKAGE))) {
          return "the field " + name + " has a Kryo annotation, which Kryo's serializers act on";
        }
      }
    }
    return null;
  }

  private @Nullable String reasonForSerializerOnly(
      CompiledClass type, Layout layout, List<CompiledClass> skipped) {
    if (type.isRecord()) {
      return "it is a record";
    } else if (layout.slots().stream().anyMatch(Layout.Slot::isFinal)) {
      return "it has final fields, which a public read method must not change";
    } else if (hasKryoMethods(type)) {
      return "it has a write or read method with the same signature";
    }
    return skipped.stream()
        .filter(other -> !other.isInner() && breaksUnder(other, type::equals).isPresent())
        .map(subclass -> "its skipped subclass " + subclass.name() + " would inherit the methods")
        .findFirst()
        .orElse(null);
  }

  /** A class that is not rewritten may still inherit generated methods, which refuse it. */
  private void checkUntouched(CompiledClass type, Predicate<CompiledClass> gainsInterface) {
    Optional<CompiledClass> parent = breaksUnder(type, gainsInterface);
    if (parent.isEmpty()) {
      return;
    }
    String start = type.name() + " is not rewritten, but its parent " + parent.get().name() + " is";
    if (!classPath.isSubtype(type, Names.KRYO_SERIALIZABLE)
        && kryoMethodsBelow(parent.get(), type) > 0) {
      throw new RewriteException(
          start
              + ". Kryo would mistake its own write or read method for KryoSerializable's. Include"
              + " it, exclude the parent, or rename the method.");
    }
    report
        .warnings()
        .add(
            start
                + ", so Kryo will refuse it. Include it, exclude the parent, or register it with a"
                + " FieldSerializer.");
  }

  /** Returns the parent whose generated methods Kryo would call for a class left as it is. */
  private Optional<CompiledClass> breaksUnder(
      CompiledClass type, Predicate<CompiledClass> gainsInterface) {
    if (type.is(ACC_ABSTRACT) || type.hasDefaultSerializer()) {
      return Optional.empty();
    }
    return classPath.knownParents(type).stream()
        .filter(gainsInterface)
        .findFirst()
        .filter(
            parent ->
                kryoMethodsBelow(parent, type) < 2
                    || !classPath.isSubtype(type, Names.KRYO_SERIALIZABLE));
  }

  private boolean hasKryoMethods(CompiledClass type) {
    return classPath.lineage(type).stream().anyMatch(declarer -> !declarer.kryoMethods().isEmpty());
  }

  private long kryoMethodsBelow(CompiledClass parent, CompiledClass type) {
    return classPath.lineage(type).stream()
        .takeWhile(declarer -> !declarer.equals(parent))
        .flatMap(declarer -> declarer.kryoMethods().stream())
        .map(method -> method.name)
        .distinct()
        .count();
  }

  /** Whether its serialVersionUID, unless declared, depends on its members. A record's is 0. */
  private boolean isSerializableClass(CompiledClass type) {
    return !type.isRecord() && classPath.isSubtype(type, "java/io/Serializable");
  }

  private static boolean isIgnoredByJava(FieldNode uid) {
    int constant = ACC_STATIC | ACC_FINAL;
    return (uid.access & constant) != constant || !"JISCB".contains(uid.desc);
  }
}
