package dev.pannier.hazelcast;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.hazelcast.core.Hazelcast;
import dev.pannier.Pannier;
import dev.pannier.storage.Storage;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles and runs the application in {@code src/test/modular}, with no class path or flag. */
final class ModulePathTest {
  private static final Path SOURCES = Path.of("src", "test", "modular");

  @Test
  void aModularApplicationStoresQueuesQueriesAndSerializes(@TempDir Path folder) throws Exception {
    List<String> modules = new ArrayList<>();
    for (Class<?> type :
        List.of(
            HazelcastStorage.class,
            Storage.class,
            Pannier.class,
            Hazelcast.class,
            Class.forName("org.objectweb.asm.ClassWriter"))) {
      modules.add(
          Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString());
    }
    String path = String.join(File.pathSeparator, modules);
    Path classes = folder.resolve("classes");
    assertThat(
            ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                    System.out,
                    System.err,
                    "-p",
                    path,
                    "-d",
                    classes.toString(),
                    SOURCES.resolve("module-info.java").toString(),
                    SOURCES.resolve("shop/Shop.java").toString()))
        .isZero();

    Path output = folder.resolve("output");
    Process shop =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-p",
                path + File.pathSeparator + classes,
                "-m",
                "shop/shop.Shop")
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      shop.waitFor(5, TimeUnit.MINUTES);
    } finally {
      shop.destroyForcibly().waitFor();
    }
    assertThat(Files.readString(output, UTF_8))
        .contains("found [a], polled 5000, stored Order[item=tea, count=2], mapped jam");
  }
}
