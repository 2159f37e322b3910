package dev.pannier.benchmarks.jms;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.pannier.benchmarks.harness.Jvm;
import dev.pannier.benchmarks.workload.Workload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.remoting.impl.invm.InVMConnector;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** Starts a broker, lets the carriers take turns, and returns the median rate of each. */
record BrokerRun(Workload workload, int pairs, int batch, int rounds)
    implements Jvm.Task<double[]> {
  static final Duration TURN = Duration.ofMillis(400);

  private static final int WARM_UP_ROUNDS = 4;
  private static final String URL = "vm://0";

  @Override
  public double[] call() throws Exception {
    Path directory = Files.createTempDirectory("pannier-jms");
    Configuration configuration =
        new ConfigurationImpl()
            .setPersistenceEnabled(true)
            .setJournalType(JournalType.NIO)
            .setSecurityEnabled(false)
            .setJMXManagementEnabled(false)
            .setMaxDiskUsage(-1)
            .addAcceptorConfiguration("vm", URL);
    configuration.setJournalBufferTimeout_NIO(
        Integer.getInteger("journalBufferTimeout", configuration.getJournalBufferTimeout_NIO()));
    configuration.setBrokerInstance(directory.toFile());
    EmbeddedActiveMQ broker = new EmbeddedActiveMQ().setConfiguration(configuration).start();
    ExecutorService threads = Executors.newCachedThreadPool();
    try (ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(URL)) {
      List<List<Circuit>> teams = new ArrayList<>();
      for (Carrier carrier : Carrier.values()) {
        List<Circuit> team = new ArrayList<>();
        while (team.size() < pairs) {
          team.add(new Circuit(factory, carrier + "-" + team.size(), carrier, workload, batch));
        }
        teams.add(team);
      }
      double[] medians = measure(teams, threads);
      for (List<Circuit> team : teams) {
        for (Circuit circuit : team) {
          circuit.close();
        }
      }
      return medians;
    } finally {
      threads.shutdownNow();
      broker.stop();
      // Their idle threads would keep this JVM alive for a minute.
      ActiveMQClient.clearThreadPools();
      InVMConnector.resetThreadPool();
      MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private double[] measure(List<List<Circuit>> teams, ExecutorService threads) throws Exception {
    double[][] rates = new double[teams.size()][rounds];
    for (int round = -WARM_UP_ROUNDS; round < rounds; round++) {
      for (int i = 0; i < rates.length; i++) {
        rates[i][Math.max(0, round)] = takeTurn(teams.get(i), threads);
      }
    }
    return Arrays.stream(rates)
        .mapToDouble(turns -> Arrays.stream(turns).sorted().toArray()[rounds / 2])
        .toArray();
  }

  /** Runs the circuits side by side, and returns their messages per second. */
  private static double takeTurn(List<Circuit> team, ExecutorService threads) throws Exception {
    long start = System.nanoTime();
    List<Future<Long>> counts = new ArrayList<>();
    for (Circuit circuit : team) {
      counts.add(threads.submit(() -> circuit.run(start + TURN.toNanos(), threads)));
    }
    long total = 0;
    for (Future<Long> count : counts) {
      total += count.get();
    }
    return total * 1e9 / (System.nanoTime() - start);
  }
}
