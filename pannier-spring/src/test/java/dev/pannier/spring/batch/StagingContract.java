package dev.pannier.spring.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.PannierContext;
import dev.pannier.rocksdb.DiskStorage;
import dev.pannier.spring.Fixtures.Inverting;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.Storage;
import jakarta.inject.Named;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcConnectionPool;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.batch.core.repository.ExecutionContextSerializer;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;

/** What staging promises, with a job repository on H2 and either version of Spring Batch. */
public abstract class StagingContract implements Run.Launcher {
  private static final ObjectSerializer JAVA = Pannier.builder().format("java").build();
  private static final ObjectSerializer NATIVE = Pannier.builder().allow("dev.pannier.**").build();
  private static final int HALTED = 86;

  private final JdbcConnectionPool database = JdbcConnectionPool.create("jdbc:h2:mem:jobs", "", "");
  private final Storage storage = Storage.inMemory(JAVA);

  @BeforeEach
  void createTables() {
    Run.createTables(database);
  }

  @AfterEach
  void close() {
    database.dispose();
    storage.close();
  }

  protected final Run run() {
    return new Run(database, storage);
  }

  protected static List<Integer> rows(int first) {
    return IntStream.range(first, first + Run.ROWS).boxed().toList();
  }

  private static IntConsumer failAt(int failing) {
    return number -> {
      if (number == failing) {
        throw new IllegalArgumentException("Failing on purpose");
      }
    };
  }

  private void failWhileShipping() throws Exception {
    Run run = run();
    run.afterShipping = failAt(12);
    assertThat(launch(run)).startsWith("FAILED").contains("on purpose");
    assertThat(run.shipped()).isEqualTo(rows(0).subList(0, 10));
  }

  @Test
  void resumesEitherStepAndCleansUpAtTheEnd() throws Exception {
    Run failing = run();
    failing.afterStaging = failAt(17);
    assertThat(launch(failing)).startsWith("FAILED").contains("on purpose");
    failWhileShipping();

    assertThat(launch(run())).isEqualTo("COMPLETED");
    assertThat(run().shipped()).isEqualTo(rows(0));
    assertThat(storage.storeNames()).isEmpty();
  }

  @Test
  void resumesAfterTheProcessDies(@TempDir Path directory) throws Exception {
    Path log = directory.resolve("log");
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                // A halted process leaves its copy of the native library behind.
                "-Djava.io.tmpdir=" + directory,
                "-cp",
                System.getProperty("java.class.path"),
                StagingContract.class.getName(),
                getClass().getName(),
                directory.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
    } finally {
      process.destroyForcibly();
    }
    assertThat(process.exitValue()).as(Files.readString(log)).isEqualTo(HALTED);

    JdbcConnectionPool onDisk = databaseIn(directory);
    try (Storage disk = DiskStorage.open(directory.resolve("staged"), JAVA)) {
      Run run = new Run(onDisk, disk);
      assertThat(run.shipped()).isEqualTo(rows(0).subList(0, 10));
      markFailed(onDisk);

      assertThat(launch(run)).isEqualTo("COMPLETED");
      assertThat(run.shipped()).isEqualTo(rows(0));
    } finally {
      onDisk.dispose();
    }
  }

  /** Runs the job on disk, and halts in the middle of a chunk. */
  public static void main(String[] arguments) throws Exception {
    var test = Class.forName(arguments[0]).asSubclass(Run.Launcher.class);
    Path directory = Path.of(arguments[1]);
    DataSource onDisk = databaseIn(directory);
    Run.createTables(onDisk);
    Run run = new Run(onDisk, DiskStorage.open(directory.resolve("staged"), JAVA));
    run.afterShipping =
        number -> {
          if (number == 12) {
            Runtime.getRuntime().halt(HALTED);
          }
        };
    System.out.println(test.getConstructor().newInstance().launch(run));
  }

  private static JdbcConnectionPool databaseIn(Path directory) {
    return JdbcConnectionPool.create(
        "jdbc:h2:" + directory.resolve("jobs") + ";WRITE_DELAY=0", "", "");
  }

  /** Does what an operator must after a crash, since the job still counts as running. */
  private static void markFailed(DataSource database) {
    for (String table : List.of("batch_job_execution", "batch_step_execution")) {
      new JdbcTemplate(database)
          .update(
              "update "
                  + table
                  + " set status = 'FAILED', end_time = now() where end_time is null");
    }
  }

  @Test
  void aChunkThatIsRolledBackAndWrittenAgainIsStagedOnce() throws Exception {
    for (int skipped : List.of(7, Run.ROWS - 1)) {
      new JdbcTemplate(database).update("delete from shipped");
      Run run = run();
      run.instance = "skipping " + skipped;
      run.skipsFailures = true;
      run.afterStaging = failAt(skipped);

      assertThat(launch(run)).isEqualTo("COMPLETED");
      assertThat(run.shipped()).isEqualTo(rows(0).stream().filter(n -> n != skipped).toList());
    }
  }

  @Test
  void anotherInstanceLeavesAFailedOnesRecordsAlone() throws Exception {
    failWhileShipping();
    Run other = run();
    other.instance = "second";
    other.first = 100;

    assertThat(launch(other)).isEqualTo("COMPLETED");
    assertThat(launch(run())).isEqualTo("COMPLETED");
    List<Integer> both = new ArrayList<>(rows(0));
    both.addAll(10, rows(100));
    assertThat(run().shipped()).isEqualTo(both);
  }

  @Test
  void recordsThatAreStagedAnewAreReadFromTheirStart() throws Exception {
    failWhileShipping();
    Run again = run();
    again.loadsAgain = true;
    again.first = 100;

    assertThat(launch(again)).isEqualTo("COMPLETED");
    assertThat(again.shipped()).containsSequence(rows(100));
  }

  @Test
  void aReaderFailsIfTheStorageWasLost() throws Exception {
    failWhileShipping();
    storage.storeNames().forEach(storage::dropStore);

    assertThat(launch(run())).startsWith("FAILED").contains("lacks records");
  }

  @Test
  void aReaderFailsIfOneRecordWasLost() throws Exception {
    failWhileShipping();
    storage.store(storage.storeNames().get(0), Object.class).remove("20");

    assertThat(launch(run())).startsWith("FAILED").contains("lacks records");
  }

  @Test
  void anUnreadableRecordFailsTheStepUnlessItIsToldToSkip() throws Exception {
    failWhileShipping();
    storage.store(storage.storeNames().get(0), Object.class).put("20", "not a row");
    assertThat(launch(run())).startsWith("FAILED").contains("UnreadableValueException");

    Run skipping = run();
    skipping.skipsFailures = true;
    assertThat(launch(skipping)).isEqualTo("COMPLETED");
    assertThat(skipping.shipped()).isEqualTo(rows(0).stream().filter(n -> n != 20).toList());
  }

  @Test
  void aRetryNeverPassesOverAnUnreadableRecord() throws Exception {
    failWhileShipping();
    ObjectStore<Object> staged = staged();
    // In the middle of a chunk, and as the very last.
    for (int number : List.of(11, Run.ROWS - 1)) {
      staged.put("" + number, "not a row");
      Run retrying = run();
      retrying.retriesFailures = true;
      assertThat(launch(retrying)).startsWith("FAILED").contains("UnreadableValueException");
      staged.put("" + number, new Run.Row(number));
    }

    assertThat(launch(run())).isEqualTo("COMPLETED");
    assertThat(run().shipped()).isEqualTo(rows(0));
  }

  @Test
  void oneChunkMaySkipBothAReadAndAWrite() throws Exception {
    failWhileShipping();
    staged().put("11", "not a row");
    Run skipping = run();
    skipping.skipsFailures = true;
    skipping.afterShipping = failAt(13);

    assertThat(launch(skipping)).isEqualTo("COMPLETED");
    assertThat(skipping.shipped())
        .isEqualTo(rows(0).stream().filter(n -> n != 11 && n != 13).toList());
  }

  @Test
  void aStagingIsNotReadWhileItIsWritten() throws Exception {
    Run run = run();
    run.shipsWhileLoading = true;

    assertThat(launch(run)).startsWith("FAILED").contains("is still being written");
    assertThat(run.shipped()).isEmpty();
  }

  /** A job that failed under one release is restarted under the next, so this must never change. */
  @Test
  void theLayoutIsFixed() throws Exception {
    failWhileShipping();
    ObjectStore<Object> staged = staged();
    Object generation = staged.get("generation").orElseThrow();
    Map<String, Object> entries =
        new HashMap<>(Map.of("writer", "load", "generation", generation, "count", 23L));
    rows(0).forEach(number -> entries.put("" + number, new Run.Row(number)));

    assertThat(storage.storeNames()).containsExactly("batch/job/1/rows");
    assertThat(staged.getAll(staged.keys().toList())).isEqualTo(entries);
    assertThat(generation).isInstanceOf(String.class);
    assertThat(checkpointOf("load"))
        .containsEntry("pannier.rows.writer.generation", generation)
        .containsEntry("pannier.rows.writer.position", 23L);
    assertThat(checkpointOf("ship"))
        .containsEntry("pannier.rows.reader.generation", generation)
        .containsEntry("pannier.rows.reader.position", 10L);
  }

  private ObjectStore<Object> staged() {
    return storage.withSerializer(NATIVE).store(storage.storeNames().get(0), Object.class);
  }

  private Map<String, Object> checkpointOf(String step) {
    String text =
        new JdbcTemplate(database)
            .queryForObject(
                "select short_context from batch_step_execution_context"
                    + " natural join batch_step_execution where step_name = ?",
                String.class,
                step);
    return NATIVE.deserialize(Base64.getDecoder().decode(text));
  }

  /** The beans of a Boot application whose default serializer is its own, and wraps Java's. */
  @EnableAutoConfiguration
  protected static class BootBeans {
    @Bean
    ObjectSerializer own(@Named("pannierSerializer") ObjectSerializer inner) {
      return new Inverting(inner);
    }

    @Bean
    ExecutionContextSerializer executionContextSerializer(PannierContext context) {
      return new PannierExecutionContextSerializer(context);
    }

    @Bean
    Run run(DataSource database, Storage storage, PannierContext context) {
      Run.createShipped(database);
      Run run = new Run(database, storage);
      run.context = context;
      return run;
    }
  }

  /** Returns a configuration class that makes the job from a {@link Run} bean. */
  protected abstract Class<?> bootJob();

  @Test
  void runsUnderBootsAutoConfiguration(@TempDir Path directory) {
    try (var app =
        new SpringApplication(BootBeans.class, bootJob())
            .run(
                "--spring.main.banner-mode=off",
                "--spring.artemis.mode=embedded",
                "--pannier.format=java",
                "--pannier.storage.directory=" + directory)) {
      assertThat(app.getBean(Run.class).shipped()).isEqualTo(rows(0));
    }
  }

  @Test
  void aWriterFailsIfTheStorageWasLost() throws Exception {
    Run failing = run();
    failing.afterStaging = failAt(17);
    assertThat(launch(failing)).startsWith("FAILED");
    storage.storeNames().forEach(storage::dropStore);

    assertThat(launch(run())).startsWith("FAILED").contains("lacks records");
  }

  @Test
  void aSecondWritingStepIsRefused() throws Exception {
    Run run = run();
    run.loadsTwice = true;

    assertThat(launch(run)).startsWith("FAILED").contains("is written by the step \"load\"");
  }

  @Test
  void worksWithADefaultSerializerOfTheApplicationsOwn() throws Exception {
    Run run = run();
    run.context =
        PannierContext.builder()
            .serializer("own", new Inverting(JAVA))
            .serializer("built", run.context.defaultSerializer())
            .defaultSerializer("own")
            .build();

    assertThat(launch(run)).isEqualTo("COMPLETED");
    assertThat(run.shipped()).isEqualTo(rows(0));
  }
}
