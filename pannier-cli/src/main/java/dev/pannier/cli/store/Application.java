package dev.pannier.cli.store;

import dev.pannier.Pannier;
import dev.pannier.cli.inspect.Messages;
import dev.pannier.cli.text.ClassPath;
import dev.pannier.cli.text.Failures;
import java.io.IOException;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that let a command load the application's classes, and so run their code. */
@SuppressWarnings({"NullAway.Init", "FieldCanBeFinal"}) // Picocli fills the fields.
final class Application {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(
      names = {"--class-path", "--classpath", "-classpath", "-cp"},
      paramLabel = "PATH",
      description =
          "Directories and jars with the application's classes, as for java, or its Spring Boot jar.")
  private List<String> classPaths = new ArrayList<>();

  @Option(
      names = "--allow",
      paramLabel = "PATTERN",
      split = "[,\\s]+",
      splitSynopsisLabel = ",",
      description = "The classes that may be read, such as 'com.acme.**'.")
  private List<String> patterns = new ArrayList<>();

  /** Runs {@code work} with the application's loader, or with null if the user named none. */
  void withClasses(Consumer<@Nullable ClassLoader> work) throws IOException {
    if (classPaths.isEmpty() != patterns.isEmpty()) {
      throw new ParameterException(
          spec.commandLine(), "Reading with classes needs both --class-path and --allow");
    }
    if (classPaths.isEmpty()) {
      work.accept(null);
      return;
    }
    ClassPath classPath = ClassPath.parse(classPaths);
    if (!classPath.leadsAnywhere()) {
      throw new ParameterException(spec.commandLine(), classPath.adviceOnMissingClass());
    }
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader = classPath.open()) {
      Thread.currentThread().setContextClassLoader(loader);
      work.accept(loader);
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  /** Returns a builder that reads every format, under the user's allow list. */
  Pannier.Builder builder(ClassLoader loader) {
    Pannier.Builder builder =
        Pannier.builder()
            .classLoader(loader)
            .alsoRead(Pannier.formatNames().toArray(String[]::new))
            .maxMessageSize(Messages.LIMITS.maxMessageSize());
    try {
      return builder.allow(patterns.stream().filter(p -> !p.isEmpty()).toArray(String[]::new));
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), "--allow: " + e.getMessage());
    }
  }

  /** Puts the serializer's advice in terms of these options. */
  static String reword(String failure) {
    return Failures.oneLine(failure)
        .replaceFirst("add \\.allow\\(\"(.+?)\"\\) to the builder", "add --allow '$1'");
  }
}
