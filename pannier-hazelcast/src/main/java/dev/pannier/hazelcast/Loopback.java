package dev.pannier.hazelcast;

import static dev.pannier.hazelcast.Arguments.notNull;

import com.hazelcast.client.config.ClientConfig;
import com.hazelcast.config.Config;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.config.NetworkConfig;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Settings for a cluster on this machine alone, for tests and examples.
 *
 * <pre>{@code
 * Loopback loopback = Loopback.withMembers(2);
 * HazelcastInstance first = Hazelcast.newHazelcastInstance(loopback.member(0));
 * HazelcastInstance second = Hazelcast.newHazelcastInstance(loopback.member(1));
 * HazelcastInstance client = HazelcastClient.newHazelcastClient(loopback.client());
 * }</pre>
 *
 * <p>With its own defaults, Hazelcast listens on every interface, probes cloud metadata addresses,
 * multicasts and reports its use. With these settings it opens only TCP sockets on 127.0.0.1.
 *
 * @param clusterName keeps out the members of other clusters
 * @param ports one for each member
 */
@SuppressWarnings("AddressSelection") // A literal address: nothing is looked up.
public record Loopback(String clusterName, List<Integer> ports) implements Serializable {
  private static final String HOST = "127.0.0.1";
  private static final int CONNECT_TIMEOUT_MILLIS = 30_000;

  // Below the ports that systems give to outgoing connections, which could take one meanwhile.
  private static final int FIRST_PORT = 15_000;
  private static final int END_PORT = 32_000;
  private static final int MAX_FAILURES = 100;

  /** Describes a cluster whose ports are known, as in a second JVM. */
  public Loopback {
    notNull(clusterName, "clusterName");
    ports = List.copyOf(notNull(ports, "ports"));
    if (ports.isEmpty()) {
      throw new IllegalArgumentException("A cluster needs at least one member");
    }
  }

  /** Describes a cluster with a new name, on ports that are free now. */
  public static Loopback withMembers(int count) {
    Set<Integer> ports = new LinkedHashSet<>();
    for (int failures = 0; ports.size() < count; ) {
      int port = ThreadLocalRandom.current().nextInt(FIRST_PORT, END_PORT);
      try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getByName(HOST))) {
        ports.add(socket.getLocalPort());
      } catch (IOException e) {
        if (++failures == MAX_FAILURES) {
          throw new UncheckedIOException("Found no free port on " + HOST, e);
        }
      }
    }
    return new Loopback("loopback-" + UUID.randomUUID(), List.copyOf(ports));
  }

  /** Returns new settings for the member with this index, counted from 0. */
  public Config member(int index) {
    Config config =
        new Config()
            .setClusterName(clusterName)
            .setProperty("hazelcast.phone.home.enabled", "false")
            .setProperty("hazelcast.socket.bind.any", "false")
            .setProperty("hazelcast.discovery.enabled", "false")
            .setProperty("hazelcast.local.localAddress", HOST)
            .setProperty("hazelcast.wait.seconds.before.join", "0");
    NetworkConfig network = config.getNetworkConfig();
    network.setPort(ports.get(index)).setPortAutoIncrement(false);
    network.getInterfaces().setEnabled(true).setInterfaces(List.of(HOST));
    JoinConfig join = network.getJoin();
    join.getMulticastConfig().setEnabled(false);
    join.getAutoDetectionConfig().setEnabled(false);
    join.getAwsConfig().setEnabled(false);
    join.getGcpConfig().setEnabled(false);
    join.getAzureConfig().setEnabled(false);
    join.getKubernetesConfig().setEnabled(false);
    join.getEurekaConfig().setEnabled(false);
    // On one machine, a port that does not answer at once has no member.
    join.getTcpIpConfig().setEnabled(true).setMembers(addresses()).setConnectionTimeoutSeconds(1);
    return config;
  }

  /** Returns new settings for a client, which gives up after 30 seconds without a member. */
  public ClientConfig client() {
    ClientConfig config = new ClientConfig().setClusterName(clusterName);
    config.setProperty("hazelcast.discovery.enabled", "false");
    config.getNetworkConfig().setAddresses(addresses());
    config.getNetworkConfig().getAutoDetectionConfig().setEnabled(false);
    config.getNetworkConfig().getCloudConfig().setEnabled(false);
    config
        .getConnectionStrategyConfig()
        .getConnectionRetryConfig()
        .setClusterConnectTimeoutMillis(CONNECT_TIMEOUT_MILLIS);
    return config;
  }

  private List<String> addresses() {
    return ports.stream().map(port -> HOST + ":" + port).toList();
  }
}
