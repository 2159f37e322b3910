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
import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.remoting.impl.invm.InVMConnector;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** Starts a broker, lets the carriers take turns, and returns the median rate of each. */
record BrokerRun(Workload workload, int batch, int rounds) implements Jvm.Task<double[]> {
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
    try (ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(URL)) {
      List<Circuit> circuits = new ArrayList<>();
      for (Carrier carrier : Carrier.values()) {
        circuits.add(new Circuit(factory, carrier, workload, batch));
      }
      double[] medians = measure(circuits);
      for (Circuit circuit : circuits) {
        circuit.close();
      }
      return medians;
    } finally {
      broker.stop();
      // Their idle threads would keep this JVM alive for a minute.
      ActiveMQClient.clearThreadPools();
      InVMConnector.resetThreadPool();
      MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private double[] measure(List<Circuit> circuits) throws Exception {
    double[][] rates = new double[circuits.size()][rounds];
    for (int round = -WARM_UP_ROUNDS; round < rounds; round++) {
      for (int i = 0; i < rates.length; i++) {
        rates[i][Math.max(0, round)] = circuits.get(i).run(TURN);
      }
    }
    return Arrays.stream(rates)
        .mapToDouble(turns -> Arrays.stream(turns).sorted().toArray()[rounds / 2])
        .toArray();
  }
}
