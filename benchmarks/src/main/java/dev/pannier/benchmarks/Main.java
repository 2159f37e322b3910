package dev.pannier.benchmarks;

import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.harness.Environment;
import dev.pannier.benchmarks.harness.Jvm;
import dev.pannier.benchmarks.harness.Operation;
import dev.pannier.benchmarks.harness.Procedure;
import dev.pannier.benchmarks.hazelcast.HazelcastSuite;
import dev.pannier.benchmarks.jms.JmsSuite;
import dev.pannier.benchmarks.rewrite.RewriteSuite;
import dev.pannier.benchmarks.suite.AllocationSuite;
import dev.pannier.benchmarks.suite.ComparisonSuite;
import dev.pannier.benchmarks.suite.CompressionSuite;
import dev.pannier.benchmarks.suite.InterfacesSuite;
import dev.pannier.benchmarks.suite.Request;
import dev.pannier.benchmarks.suite.ScaleSuite;
import dev.pannier.benchmarks.suite.StartupSuite;
import dev.pannier.benchmarks.suite.Suite;
import dev.pannier.benchmarks.workload.Workload;
import dev.pannier.cli.text.Commands;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Turns the command line into a request, and runs the suites that it names. */
@Command(
    name = "benchmark",
    description = "Prints figures as Markdown on standard output, and progress on standard error.",
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100)
@SuppressWarnings({"NullAway.Init", "FieldCanBeFinal"}) // Picocli fills the fields.
public final class Main implements Callable<Integer> {
  private static final String COMMA = "\\s*,\\s*";

  enum SuiteName {
    SERIALIZERS,
    INTERFACES,
    ALLOCATION,
    COMPRESSION,
    JMS,
    HAZELCAST,
    HAZELCAST_CALLS,
    HAZELCAST_LARGE,
    HAZELCAST_STORAGE,
    HAZELCAST_QUERIES,
    KRYO,
    REWRITE,
    SCALE,
    STARTUP;

    Suite suite() {
      return switch (this) {
        case SERIALIZERS -> ComparisonSuite.serializers();
        case INTERFACES -> new InterfacesSuite();
        case ALLOCATION -> new AllocationSuite();
        case COMPRESSION -> new CompressionSuite();
        case JMS -> new JmsSuite();
        case HAZELCAST -> new HazelcastSuite(HazelcastSuite.Part.values());
        case HAZELCAST_CALLS -> new HazelcastSuite(HazelcastSuite.Part.CALLS);
        case HAZELCAST_LARGE -> new HazelcastSuite(HazelcastSuite.Part.LARGE);
        case HAZELCAST_STORAGE -> new HazelcastSuite(HazelcastSuite.Part.STORAGE);
        case HAZELCAST_QUERIES -> new HazelcastSuite(HazelcastSuite.Part.QUERIES);
        case KRYO -> ComparisonSuite.kryo();
        case REWRITE -> new RewriteSuite();
        case SCALE -> new ScaleSuite();
        case STARTUP -> new StartupSuite();
      };
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "SUITE",
      defaultValue = "serializers",
      description = {
        "Any of ${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.",
        "Or storage, first and alone, which has its own options: see storage --help."
      })
  private List<SuiteName> suites;

  @Option(
      names = {"-q", "--quick"},
      description =
          "Round trips of pannier and fory on the core workloads, in two JVMs each, unless other options say otherwise.")
  private boolean quick;

  @Option(
      names = {"-w", "--workloads"},
      split = COMMA,
      splitSynopsisLabel = ",",
      paramLabel = "NAME",
      description = {
        "core: cart, media, numbers, carts1m, maps, graph.",
        "wide: records, trees, text, arrays, boxes, tiny, hooks, exceptions, guava, changed.",
        "all: core and wide.",
        "further: orders, rows, immutables, matrices, thrown, rare.",
        "unseen: session, command, response, workflow, audit, prices; held out from tuning.",
        "Give groups or single workloads."
      })
  private List<String> workloadNames = new ArrayList<>();

  @Option(
      names = {"-c", "--contenders"},
      split = COMMA,
      splitSynopsisLabel = ",",
      paramLabel = "NAME",
      description = "Any of ${COMPLETION-CANDIDATES}. Ratios are to the first.")
  private Set<Contender> contenders = new LinkedHashSet<>();

  @Option(
      names = {"-o", "--operations"},
      split = COMMA,
      splitSynopsisLabel = ",",
      paramLabel = "NAME",
      description =
          "Any of ${COMPLETION-CANDIDATES}. Default: round-trip, and for core workloads also write and read.")
  private Set<Operation> operations = new LinkedHashSet<>();

  @Option(names = "--clean", description = "Time each figure in a JVM that has run nothing else.")
  private boolean clean;

  @Option(
      names = {"-f", "--forks"},
      paramLabel = "N",
      description = "JVMs for each contender. Default: 1.")
  private @Nullable Integer forks;

  @Option(
      names = {"-s", "--slices"},
      paramLabel = "N",
      defaultValue = "4",
      description =
          "Timed slices of 200 ms for each figure in each JVM. Default: ${DEFAULT-VALUE}.")
  private int slices;

  @Option(
      names = "--jdk",
      paramLabel = "HOME",
      defaultValue = "${sys:java.home}",
      description = "The JDK to measure on. Default: the one that runs this command.")
  private Path jdk;

  @Option(
      names = {"-J", "--jvm-arg"},
      paramLabel = "ARG",
      description =
          "An option for the measuring JVMs, as in -J-XX:+UseG1GC. They have a 1 GB heap and the parallel collector otherwise.")
  private List<String> jvmArgs = new ArrayList<>();

  @Option(
      names = {"-p", "--profiler"},
      paramLabel = "NAME",
      description =
          "A JMH profiler, as in gc, stack:lines=3 or jfr:dir=out. Shows JMH's output, and starts a JVM for each figure.")
  private List<String> profilers = new ArrayList<>();

  @Option(
      names = "--chart",
      paramLabel = "FILE",
      description = "Also draw the round trips of pannier against fory, as SVG.")
  private @Nullable Path chart;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  private boolean help;

  private Main() {}

  public static void main(String[] args) {
    System.exit(Commands.of(new Main()).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Request request = request();
    String environment = request.jvm().call(new Environment());
    String command = String.join(" ", spec.commandLine().getParseResult().originalArgs());
    PrintWriter out = spec.commandLine().getOut();
    for (SuiteName name : suites) {
      // Held back, so that progress does not come between the lines that are to be pasted.
      StringWriter report = new StringWriter();
      name.suite().run(request, new PrintWriter(report));
      out.printf(
          "%n### %s%n%n`%s` on %s%n%n%s",
          name, ("bin/benchmark " + command).strip(), environment, report);
    }
    return 0;
  }

  private Request request() {
    int forkCount = forks != null ? forks : quick ? 2 : 1;
    if (forkCount < 1 || slices < 1) {
      throw new ParameterException(spec.commandLine(), "--forks and --slices must be at least 1");
    }
    List<Workload> workloads =
        workloadNames.stream().flatMap(name -> workloadsNamed(name).stream()).distinct().toList();
    boolean headline = quick && suites.equals(List.of(SuiteName.SERIALIZERS));
    return new Request(
        headline && workloads.isEmpty() ? Workload.core() : workloads,
        headline && contenders.isEmpty()
            ? List.of(Contender.PANNIER, Contender.FORY)
            : List.copyOf(contenders),
        quick && operations.isEmpty() ? List.of(Operation.ROUND_TRIP) : List.copyOf(operations),
        new Procedure(forkCount, slices, clean, profilers),
        jvm(),
        chart());
  }

  /** Checked before the run, so that a slip costs no figures. */
  private @Nullable Path chart() {
    if (chart == null) {
      return null;
    }
    if (!suites.equals(List.of(SuiteName.SERIALIZERS))) {
      throw new ParameterException(
          spec.commandLine(), "--chart is for the serializers suite alone");
    }
    Path directory = chart.toAbsolutePath().resolveSibling(".");
    if (Files.isDirectory(chart) || !Files.isWritable(Files.exists(chart) ? chart : directory)) {
      throw new ParameterException(
          spec.commandLine(), "--chart " + chart + " is not a file that can be written");
    }
    return chart;
  }

  private List<Workload> workloadsNamed(String typed) {
    String name = typed.strip().toLowerCase(Locale.ROOT);
    return switch (name) {
      case "core" -> Workload.core();
      case "wide" -> Workload.wide();
      case "all" -> Workload.all();
      case "further" -> Workload.further();
      case "unseen" -> Workload.unseen();
      default ->
          List.of(
              Arrays.stream(Workload.values())
                  .filter(workload -> workload.toString().equals(name))
                  .findFirst()
                  .orElseThrow(
                      () ->
                          new ParameterException(
                              spec.commandLine(),
                              "Unknown workload '%s': expected core, wide, all, further, unseen or one of %s"
                                  .formatted(typed, List.of(Workload.values())))));
    };
  }

  private Jvm jvm() {
    Path bin = jdk.resolve("bin");
    if (!Files.isDirectory(bin)) {
      throw new ParameterException(spec.commandLine(), "--jdk " + jdk + " has no bin directory");
    }
    List<String> defaults = new ArrayList<>(List.of("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"));
    // Unlike other options, a later collector does not override an earlier one.
    if (jvmArgs.stream().noneMatch(arg -> arg.matches("-XX:\\+Use\\w+GC"))) {
      defaults.add("-XX:+UseParallelGC");
    }
    return new Jvm(bin.resolve("java"), defaults).with(jvmArgs);
  }
}
