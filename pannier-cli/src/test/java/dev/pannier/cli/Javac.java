package dev.pannier.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;

/** Compiles classes that must not be on the tests' own class path. */
public final class Javac {
  private Javac() {}

  /** Compiles one source file into {@code target}, and returns that directory. */
  public static Path compile(Path target, String name, String source, String classPath)
      throws IOException {
    Path file = Files.writeString(Files.createDirectories(target).resolve(name + ".java"), source);
    String[] arguments = {"-proc:none", "-cp", classPath, "-d", target.toString(), file.toString()};
    assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, arguments))
        .isZero();
    return target;
  }
}
