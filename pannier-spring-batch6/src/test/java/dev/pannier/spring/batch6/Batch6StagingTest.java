package dev.pannier.spring.batch6;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pannier.spring.batch.PannierExecutionContextSerializer;
import dev.pannier.spring.batch.Run;
import dev.pannier.spring.batch.Run.Row;
import dev.pannier.spring.batch.StagingContract;
import dev.pannier.storage.UnreadableValueException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.configuration.support.MapJobRegistry;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.FlowBuilder;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.flow.Flow;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.launch.support.TaskExecutorJobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.repository.support.JdbcJobRepositoryFactoryBean;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemStreamReader;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.batch.infrastructure.item.support.CompositeItemWriter;
import org.springframework.context.annotation.Bean;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;

public class Batch6StagingTest extends StagingContract {

  @Test
  void aStepMayProcessConcurrently() throws Exception {
    Run run = run();
    run.shipsConcurrently = true;

    assertThat(launch(run)).isEqualTo("COMPLETED");
    assertThat(run.shipped()).isEqualTo(rows(0));
  }

  static class BootJob {
    @Bean
    Job bootJob(Run run, JobRepository repository, PlatformTransactionManager transactions) {
      return job(run, repository, transactions);
    }
  }

  @Override
  protected Class<?> bootJob() {
    return BootJob.class;
  }

  @Override
  public String launch(Run run) throws Exception {
    var transactions = new JdbcTransactionManager(run.database);
    var factory = new JdbcJobRepositoryFactoryBean();
    factory.setDataSource(run.database);
    factory.setTransactionManager(transactions);
    factory.setSerializer(new PannierExecutionContextSerializer(run.context));
    factory.afterPropertiesSet();
    JobRepository repository = factory.getObject();

    var launcher = new TaskExecutorJobOperator();
    launcher.setJobRepository(repository);
    launcher.setJobRegistry(new MapJobRegistry());
    launcher.afterPropertiesSet();
    var parameters = new JobParametersBuilder().addString("instance", run.instance);
    var execution =
        launcher.start(job(run, repository, transactions), parameters.toJobParameters());
    return execution.getExitStatus().getExitCode()
        + execution.getStepExecutions().stream()
            .map(step -> step.getExitStatus().getExitDescription())
            .collect(joining());
  }

  private static Job job(
      Run run, JobRepository repository, PlatformTransactionManager transactions) {
    Staging<Row> staging = new Staging<>(run.storage, run.context, "rows", Row.class);

    var job =
        new JobBuilder("job", repository)
            .listener(staging)
            .start(load("load", run, staging, repository, transactions));
    if (run.loadsTwice) {
      job.next(load("reload", run, staging, repository, transactions));
    }
    var ship =
        new StepBuilder("ship", repository)
            .<Row, Row>chunk(Run.CHUNK)
            .transactionManager(transactions)
            .reader(staging.reader())
            .writer(chunk -> chunk.forEach(run::ship));
    if (run.shipsConcurrently) {
      ship.taskExecutor(new SimpleAsyncTaskExecutor());
    }
    if (run.skipsFailures) {
      ship =
          ship.faultTolerant()
              .skip(UnreadableValueException.class)
              .skip(IllegalArgumentException.class)
              .skipLimit(2);
    }
    if (run.retriesFailures) {
      ship = ship.faultTolerant().retry(Exception.class).retryLimit(2);
    }
    if (run.shipsWhileLoading) {
      Step load = load("load", run, staging, repository, transactions);
      Flow both =
          new FlowBuilder<Flow>("both")
              .split(run.overlapping())
              .add(
                  new FlowBuilder<Flow>("shipping").start(ship.build()).build(),
                  new FlowBuilder<Flow>("loading").start(load).build())
              .build();
      return new JobBuilder("job", repository).listener(staging).start(both).end().build();
    }
    return job.next(ship.build()).build();
  }

  private static Step load(
      String name,
      Run run,
      Staging<Row> staging,
      JobRepository repository,
      PlatformTransactionManager transactions) {
    ItemWriter<Row> after = chunk -> chunk.forEach(row -> run.afterStaging.accept(row.number()));
    var step =
        new StepBuilder(name, repository)
            .allowStartIfComplete(run.loadsAgain)
            .<Row, Row>chunk(Run.CHUNK)
            .transactionManager(transactions)
            .reader(new Source(run))
            .writer(new CompositeItemWriter<>(List.of(staging.writer(), after)));
    return run.skipsFailures
        ? step.faultTolerant().skip(IllegalArgumentException.class).skipLimit(1).build()
        : step.build();
  }

  private static final class Source extends Run.Rows implements ItemStreamReader<Row> {
    Source(Run run) {
      super(run);
    }

    @Override
    public void open(ExecutionContext context) {
      resume(context::get);
    }

    @Override
    public void update(ExecutionContext context) {
      save(context::put);
    }
  }
}
