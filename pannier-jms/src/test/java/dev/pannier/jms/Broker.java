package dev.pannier.jms;

import jakarta.jms.ConnectionFactory;
import java.nio.file.Path;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** An embedded Artemis with a journal on disk, reachable only from this JVM. */
final class Broker {
  private static final String URL = "vm://0";

  private final Path directory;
  private EmbeddedActiveMQ server;

  Broker(Path directory) {
    this.directory = directory;
  }

  ConnectionFactory start() throws Exception {
    Configuration configuration =
        new ConfigurationImpl()
            .setPersistenceEnabled(true)
            .setJournalType(JournalType.NIO)
            .setSecurityEnabled(false)
            .setJMXManagementEnabled(false)
            .setMaxDiskUsage(-1)
            .addAcceptorConfiguration("vm", URL);
    configuration.setBrokerInstance(directory.toFile());
    server = new EmbeddedActiveMQ().setConfiguration(configuration).start();
    return new ActiveMQConnectionFactory(URL);
  }

  void stop() throws Exception {
    server.stop();
  }
}
