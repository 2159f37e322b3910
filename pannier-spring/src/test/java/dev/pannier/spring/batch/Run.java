package dev.pannier.spring.batch;

import dev.pannier.Pannier;
import dev.pannier.PannierContext;
import dev.pannier.spring.internal.staging.Resumable;
import dev.pannier.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import javax.sql.DataSource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.task.TaskExecutor;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

/**
 * One launch of a job whose step "load" stages numbered rows, and whose step "ship" moves them into
 * a table of the job repository's database.
 */
public final class Run {
  public static final int ROWS = 23;
  public static final int CHUNK = 5;

  /** A record that is not {@code Serializable}. */
  public record Row(int number) {}

  /** The source's place, kept in the execution context. It is not {@code Serializable} either. */
  public record Progress(int next) {}

  /** The rows to stage. Each version of Spring Batch adds its own interface. */
  public abstract static class Rows implements Resumable {
    private final int first;
    private int next;

    protected Rows(Run run) {
      first = run.first;
    }

    @Override
    public void resume(Function<String, Object> context) {
      next = context.apply("source") instanceof Progress progress ? progress.next() : 0;
    }

    public Row read() {
      return next < ROWS ? new Row(first + next++) : null;
    }

    @Override
    public void save(BiConsumer<String, Object> context) {
      context.accept("source", new Progress(next));
    }
  }

  /** Builds and launches the job with one version of Spring Batch. */
  public interface Launcher {
    /** Returns the exit code, followed by the description of any failure. */
    String launch(Run run) throws Exception;
  }

  public final DataSource database;
  public final Storage storage;
  public PannierContext context =
      PannierContext.builder()
          .serializer("s", Pannier.builder().format("java").allow("dev.pannier.**").build())
          .build();
  public String instance = "first";
  public int first;
  public boolean skipsFailures;
  public boolean retriesFailures;
  public boolean shipsWhileLoading;
  public boolean loadsAgain;
  public boolean loadsTwice;
  public boolean shipsConcurrently;

  /** Called for each row after its chunk was staged, and before that is committed. */
  public IntConsumer afterStaging = number -> {};

  /** Called for each row after it was inserted, and before that is committed. */
  public IntConsumer afterShipping = number -> {};

  public Run(DataSource database, Storage storage) {
    this.database = database;
    this.storage = storage;
  }

  static void createTables(DataSource database) {
    new ResourceDatabasePopulator(
            new ClassPathResource("org/springframework/batch/core/schema-h2.sql"))
        .execute(database);
    createShipped(database);
  }

  public static void createShipped(DataSource database) {
    new JdbcTemplate(database).execute("create table shipped (id identity, number int)");
  }

  /** Returns an executor for a split, which runs its first flow in the middle of its second. */
  public TaskExecutor overlapping() {
    List<Runnable> flows = new ArrayList<>();
    afterStaging =
        number -> {
          if (number == CHUNK) {
            CompletableFuture.runAsync(flows.get(0)).join();
          }
        };
    return flow -> {
      flows.add(flow);
      if (flows.size() == 2) {
        flow.run();
      }
    };
  }

  public void ship(Row row) {
    new JdbcTemplate(database).update("insert into shipped (number) values ?", row.number());
    afterShipping.accept(row.number());
  }

  public List<Integer> shipped() {
    return new JdbcTemplate(database)
        .queryForList("select number from shipped order by id", Integer.class);
  }
}
