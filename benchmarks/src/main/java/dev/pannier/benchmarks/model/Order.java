package dev.pannier.benchmarks.model;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;

/** Entities as a persistence layer has them: a hierarchy, ordered maps and times. */
public final class Order {
  private Order() {}

  enum Status {
    PLACED,
    PAID,
    PACKED,
    SHIPPED,
    DELIVERED
  }

  abstract static class Entity implements Serializable {
    private static final long serialVersionUID = 1L;

    UUID id;
    long version;
  }

  abstract static class Audited extends Entity {
    private static final long serialVersionUID = 1L;

    Instant created;
    String createdBy;
  }

  static final class Customer extends Audited {
    private static final long serialVersionUID = 1L;

    private String email;
    private LocalDate born;
  }

  static final class Line extends Entity {
    private static final long serialVersionUID = 1L;

    private Purchase purchase;
    private int quantity;
    private BigDecimal price;
  }

  static final class Purchase extends Audited {
    private static final long serialVersionUID = 1L;

    private Customer customer;
    private Status status;
    private Optional<String> coupon;
    private ZonedDateTime delivery;
    private Duration window;
    private Map<String, Line> lines;
    private SortedMap<LocalDate, BigDecimal> instalments;
    private Map<Status, OffsetDateTime> history;
  }

  public static Object random(Random random) {
    Purchase purchase = audited(new Purchase(), random);
    purchase.customer = audited(new Customer(), random);
    purchase.customer.email = Texts.letters(random, "", 9) + "@example.com";
    purchase.customer.born = LocalDate.ofEpochDay(random.nextInt(12_000));
    purchase.coupon =
        Optional.of(Texts.digits(random, "SAVE", 4)).filter(c -> random.nextBoolean());
    // By day: Fory makes a wrong copy of an hour that comes twice, and could not be compared.
    purchase.delivery =
        purchase.created.atZone(ZoneId.of("Europe/Lisbon")).plusDays(2).withHour(10);
    purchase.window = Duration.ofMinutes(random.nextInt(30, 240));
    purchase.lines = new LinkedHashMap<>();
    for (int i = random.nextInt(1, 8); i > 0; i--) {
      Line line = identified(new Line(), random);
      line.purchase = purchase;
      line.quantity = random.nextInt(1, 5);
      line.price = BigDecimal.valueOf(random.nextInt(50_000), 2);
      purchase.lines.put(Texts.digits(random, "SKU-", 6), line);
    }
    purchase.instalments = new TreeMap<>();
    for (int i = random.nextInt(1, 5); i > 0; i--) {
      purchase.instalments.put(
          LocalDate.ofEpochDay(20_000 + 30L * i), BigDecimal.valueOf(random.nextInt(90_000), 2));
    }
    purchase.history = new EnumMap<>(Status.class);
    for (int i = 0, steps = random.nextInt(1, 6); i < steps; i++) {
      purchase.status = Status.values()[i];
      purchase.history.put(
          purchase.status,
          purchase.created.plusSeconds(9_000L * i).atOffset(ZoneOffset.ofHours(1)));
    }
    return purchase;
  }

  private static <T extends Audited> T audited(T entity, Random random) {
    entity.created = Instant.ofEpochMilli(1_700_000_000_000L + random.nextInt());
    entity.createdBy = Texts.letters(random, "", 7);
    return identified(entity, random);
  }

  private static <T extends Entity> T identified(T entity, Random random) {
    entity.id = new UUID(random.nextLong(), random.nextLong());
    entity.version = random.nextInt(20);
    return entity;
  }
}
