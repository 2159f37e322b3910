package dev.pannier.benchmarks.harness;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;

/** Describes the JVM that runs it, and its machine. */
public record Environment() implements Jvm.Task<String> {
  private static final Path CPU_INFO = Path.of("/proc/cpuinfo");

  @Override
  public String call() throws IOException {
    return "%s %s, collectors %s, options `%s`; %s, %d cores, %s."
        .formatted(
            System.getProperty("java.vm.name"),
            Runtime.version(),
            ManagementFactory.getGarbageCollectorMXBeans().stream()
                .map(GarbageCollectorMXBean::getName)
                .collect(joining(" + ")),
            String.join(" ", ManagementFactory.getRuntimeMXBean().getInputArguments()),
            processor(),
            Runtime.getRuntime().availableProcessors(),
            System.getProperty("os.name"));
  }

  /** Names only the JDK and the processor, for a caption. */
  public record Brief() implements Jvm.Task<String> {
    @Override
    public String call() throws IOException {
      return "JDK %s, %s, %d cores."
          .formatted(
              System.getProperty("java.version"),
              processor(),
              Runtime.getRuntime().availableProcessors());
    }
  }

  private static String processor() throws IOException {
    String info = Files.isReadable(CPU_INFO) ? Files.readString(CPU_INFO) : "";
    return info.lines()
        .filter(line -> line.startsWith("model name"))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .findFirst()
        .orElse(System.getProperty("os.arch"));
  }
}
