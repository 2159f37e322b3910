package dev.pannier.benchmarks.model;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Configuration as records that copy their collections into the JDK's immutable ones. */
public record Deployment(String name, Map<String, String> labels, List<Service> services)
    implements Serializable {

  public Deployment {
    labels = Map.copyOf(labels);
    services = List.copyOf(services);
  }

  record Service(String image, List<String> command, Set<Integer> ports, Map<String, Quota> quotas)
      implements Serializable {}

  record Quota(long request, long limit) implements Serializable {}

  public static Deployment random(Random random) {
    return new Deployment(
        Texts.letters(random, "", 10),
        Map.of(
            "team", Texts.letters(random, "", 6),
            "tier", Texts.letters(random, "", 4),
            "release", Texts.digits(random, "r", 5)),
        Stream.generate(() -> randomService(random)).limit(random.nextInt(1, 5)).toList());
  }

  private static Service randomService(Random random) {
    int port = random.nextInt(1_024, 60_000);
    return new Service(
        Texts.letters(random, "images/", 12),
        List.of(Texts.letters(random, "bin/", 6), "--port", String.valueOf(port)),
        random.nextBoolean() ? Set.of(port) : Set.of(port, port + 1, 443),
        Map.of("cpu", randomQuota(random), "memory", randomQuota(random)));
  }

  private static Quota randomQuota(Random random) {
    long request = random.nextInt(100, 4_000);
    return new Quota(request, 2 * request);
  }
}
