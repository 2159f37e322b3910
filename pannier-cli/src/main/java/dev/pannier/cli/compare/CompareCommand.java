package dev.pannier.cli.compare;

import dev.pannier.cli.text.ClassPath;
import dev.pannier.cli.text.CommandException;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The arguments of {@code pannier compare}. */
@Command(
    name = "compare",
    description =
        "Print the round-trip time and the size of a sample, for each format and compression.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  pannier compare",
      "  pannier compare --class-path 'target/classes:lib/*' com.acme.Samples#order"
    })
@SuppressWarnings({"NullAway.Init", "FieldCanBeFinal"}) // Picocli fills the fields.
public final class CompareCommand implements Callable<Integer> {
  private static final double MAX_SECONDS = 3600;

  @Spec private CommandSpec spec;

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "CLASS#METHOD",
      description =
          "A method without parameters that returns your sample. It is static, or its class has a constructor without parameters. Default: a built-in order.")
  private @Nullable String method;

  @Parameters(index = "1..*", hidden = true)
  private List<String> surplus = new ArrayList<>();

  @Option(
      names = {"--class-path", "--classpath", "-classpath", "-cp"},
      paramLabel = "PATH",
      description =
          "Directories and jars with the sample's classes, as for java. Default: the current directory.")
  private List<String> classPaths = new ArrayList<>();

  @Option(
      names = "--seconds",
      paramLabel = "N",
      defaultValue = "14",
      description = "About how long to measure, in all. Default: ${DEFAULT-VALUE}.")
  private double seconds;

  @Override
  public Integer call() throws IOException {
    if (!(seconds > 0 && seconds <= MAX_SECONDS)) {
      throw usage("--seconds must be above 0 and at most " + (int) MAX_SECONDS);
    }
    if (!surplus.isEmpty()) {
      throw usage(
          "Too many arguments. Give one CLASS#METHOD, and quote a path that has a * or a space");
    }
    if (method == null) {
      if (!classPaths.isEmpty()) {
        throw usage("--class-path needs a CLASS#METHOD that returns your sample");
      }
      compare(OrderSample.DESCRIPTION, OrderSample.create(), getClass().getClassLoader());
      return 0;
    }
    SampleMethod source =
        SampleMethod.parse(method)
            .orElseThrow(
                () ->
                    usage(
                        "'" + method + "' is not a CLASS#METHOD, such as com.acme.Samples#order"));
    ClassPath classPath = ClassPath.parse(classPaths.isEmpty() ? List.of(".") : classPaths);
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader = classPath.open()) {
      // The sample's own code may look for resources and services there.
      Thread.currentThread().setContextClassLoader(loader);
      Object sample = source.call(loader, classPath);
      compare(sample.getClass().getTypeName() + " from " + source, sample, loader);
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
    return 0;
  }

  private void compare(String description, Object sample, ClassLoader loader) {
    PrintWriter out = spec.commandLine().getOut();
    Comparison comparison = new Comparison(sample, loader, spec.commandLine().getErr());
    comparison.measure(Duration.ofNanos((long) (seconds * 1e9)));
    out.printf("Sample: %s%n%n%s", description, comparison.table());
    if (!comparison.anySucceeded()) {
      throw new CommandException("No format made a faithful copy of the sample");
    }
  }

  private ParameterException usage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
