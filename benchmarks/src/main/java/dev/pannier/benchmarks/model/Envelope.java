package dev.pannier.benchmarks.model;

import java.io.Serializable;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.UUID;

/** A message on a work queue: headers, and one of three kinds of command. */
public record Envelope(
    UUID id, String topic, Instant sent, int attempt, Map<String, String> headers, Command command)
    implements Serializable {

  sealed interface Command extends Serializable {}

  record SendEmail(String to, String template, Map<String, Object> model) implements Command {}

  record ReserveStock(long orderId, String sku, int quantity, boolean partial) implements Command {}

  @SuppressWarnings("ArrayRecordComponent") // Commands are never compared.
  record ResizeImage(String key, byte[] checksum, int width, int height, Fit fit)
      implements Command {}

  enum Fit {
    CROP,
    PAD,
    STRETCH
  }

  public static Envelope random(Random random) {
    Map<String, String> headers = new HashMap<>();
    headers.put("trace-id", Texts.digits(random, "", 32));
    headers.put("tenant", Texts.digits(random, "tenant-", 3));
    if (random.nextInt(3) == 0) {
      headers.put("reply-to", Texts.letters(random, "replies.", 8));
    }
    return new Envelope(
        new UUID(random.nextLong(), random.nextLong()),
        Choice.of(random, "jobs.default", "jobs.urgent", "jobs.bulk"),
        Instant.ofEpochSecond(
            1_700_000_000L + random.nextInt(10_000_000), 1_000L * random.nextInt(1_000_000)),
        random.nextInt(10) == 0 ? 2 : 1,
        headers,
        randomCommand(random));
  }

  private static Command randomCommand(Random random) {
    return switch (random.nextInt(3)) {
      case 0 ->
          new SendEmail(
              Texts.letters(random, "", 9) + "@example.com",
              Choice.of(random, "welcome", "order-shipped", "reminder"),
              Map.of("name", Texts.words(random, 2), "items", random.nextInt(1, 9)));
      case 1 ->
          new ReserveStock(
              random.nextInt(50_000_000),
              Texts.digits(random, "SKU-", 6),
              random.nextInt(1, 12),
              random.nextBoolean());
      default -> {
        byte[] checksum = new byte[32];
        random.nextBytes(checksum);
        yield new ResizeImage(
            Texts.letters(random, "uploads/", 24),
            checksum,
            160 * random.nextInt(1, 12),
            90 * random.nextInt(1, 12),
            Choice.of(random, Fit.values()));
      }
    };
  }
}
