package dev.pannier.maven;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;

/** One run of the goal over one directory of classes. */
final class KryoRewrite {
  private static final String ONLY_IN_KRYO_5 = Names.KRYO_PACKAGE + "serializers/RecordSerializer";

  private KryoRewrite() {}

  static Report run(Path classes, List<Path> dependencies, ClassPatterns patterns)
      throws IOException {
    ClassesDirectory directory = new ClassesDirectory(classes);
    List<CompiledClass> module = new ArrayList<>();
    Set<String> multiRelease = new HashSet<>();
    Map<String, byte[]> kept = new LinkedHashMap<>();
    directory
        .files()
        .forEach(
            (path, bytes) -> {
              if (path.startsWith("META-INF/")) {
                multiRelease.add(path.replaceFirst("META-INF/versions/\\d+/", ""));
                kept.put(path, bytes);
              } else if (!Names.isGenerated(path)) {
                CompiledClass type = new CompiledClass(bytes, path + ".class");
                // Not module-info or package-info, nor a class file kept elsewhere as a resource.
                boolean isClass = type.internalName().equals(path) && !path.endsWith("-info");
                kept.put(path, isClass ? type.bytes() : bytes);
                if (isClass) {
                  module.add(type);
                }
              }
            });

    Report report = new Report();
    report.warnings().addAll(patterns.unmatched(module.stream().map(CompiledClass::name).toList()));
    Map<String, Plan> plans;
    try (ClassPath classPath = new ClassPath(module, dependencies)) {
      plans = new Planner(classPath, multiRelease, report).plan(module, patterns);
      if (!plans.isEmpty() && classPath.find(ONLY_IN_KRYO_5).isEmpty()) {
        throw new RewriteException(
            "Rewritten classes need Kryo 5.1 or later. Add com.esotericsoftware:kryo as a compile"
                + " or provided dependency.");
      }
    }

    // Generated classes go first, so that no class on disk ever names one that is missing.
    Map<String, byte[]> wanted = new LinkedHashMap<>();
    for (Plan plan : plans.values()) {
      kept.put(plan.type().internalName(), generate(plan, plans, wanted));
    }
    wanted.putAll(kept);
    directory.replaceWith(wanted);
    return report;
  }

  /** Returns the rewritten class, and puts the classes that it needs in {@code generated}. */
  private static byte[] generate(
      Plan plan, Map<String, Plan> allPlans, Map<String, byte[]> generated) {
    try {
      FieldCode code = new FieldCode(plan, allPlans);
      byte[] rewritten = ClassRewriter.rewrite(plan, code);
      Template.SHARED.forEach(template -> copy(template, plan, Set.of(), generated));
      copy(Template.SERIALIZER, plan, code.accessors(), generated);
      code.listElements().forEach(e -> copy(Template.LIST_SERIALIZER, e, Set.of(), generated));
      return rewritten;
    } catch (MethodTooLargeException | ClassTooLargeException | IllegalArgumentException e) {
      throw new RewriteException(
          "Cannot rewrite " + plan.type().name() + " (" + e.getMessage() + "). Exclude it.", e);
    }
  }

  private static void copy(
      Template template, Plan plan, Set<Accessor> accessors, Map<String, byte[]> generated) {
    generated.computeIfAbsent(
        template.copyFor(plan.type().internalName()).getInternalName(),
        name -> TemplateCopier.copy(template, plan, accessors));
  }
}
