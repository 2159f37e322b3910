package dev.pannier.benchmarks.model;

import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;

/** Who did what. The events of one request share their actor and their logging context. */
public final class AuditEvent implements Serializable {
  private static final long serialVersionUID = 1L;

  private UUID id;
  private long sequence;
  private Instant time;
  private Kind kind;
  private Actor actor;
  private String source;
  private String resource;
  private String message;
  private boolean allowed;
  private Map<String, String> context;
  private List<Change> changes;

  enum Kind {
    VIEW,
    CREATE,
    UPDATE,
    DELETE,
    EXPORT
  }

  record Actor(long id, String name, String address) implements Serializable {}

  record Change(String field, Object before, Object after) implements Serializable {}

  /** Returns events in the order of their times. */
  public static List<AuditEvent> randomBatch(Random random, int eventCount) {
    List<Actor> actors = Stream.generate(() -> randomActor(random)).limit(60).toList();
    List<AuditEvent> events = new ArrayList<>();
    long sequence = random.nextInt(1_000_000_000);
    Instant time = Instant.ofEpochMilli(1_700_000_000_000L + random.nextInt());
    Actor actor = null;
    Map<String, String> context = null;
    for (int i = 0; i < eventCount; i++) {
      if (i == 0 || random.nextBoolean()) {
        actor = actors.get(random.nextInt(actors.size()));
        context = new HashMap<>();
        context.put("requestId", Texts.letters(random, "", 16));
        context.put("method", Choice.of(random, "GET", "POST", "PUT"));
        context.put("thread", Texts.digits(random, "http-worker-", 2));
      }
      time = time.plusNanos(1_000L * random.nextInt(50_000));
      AuditEvent event = randomAction(random);
      event.sequence = sequence + i;
      event.time = time;
      event.actor = actor;
      event.context = context;
      events.add(event);
    }
    return events;
  }

  private static Actor randomActor(Random random) {
    return new Actor(
        random.nextInt(1_000_000), Texts.words(random, 2), Texts.digits(random, "2001:db8::", 4));
  }

  private static AuditEvent randomAction(Random random) {
    AuditEvent event = new AuditEvent();
    event.id = new UUID(random.nextLong(), random.nextLong());
    event.kind = Choice.of(random, Kind.values());
    event.source =
        Choice.of(
            random,
            "com.example.billing.InvoiceService",
            "com.example.accounts.ProfileController",
            "com.example.files.DownloadController");
    event.resource = Texts.digits(random, Choice.of(random, "invoices/", "users/", "files/"), 7);
    event.message = Texts.words(random, random.nextInt(4, 16));
    event.allowed = random.nextInt(20) > 0;
    event.changes = event.kind == Kind.UPDATE ? randomChanges(random) : Collections.emptyList();
    return event;
  }

  private static List<Change> randomChanges(Random random) {
    List<Change> changes = new ArrayList<>();
    changes.add(new Change("title", Texts.words(random, 3), Texts.words(random, 3)));
    if (random.nextBoolean()) {
      changes.add(new Change("limit", random.nextInt(10_000), random.nextInt(10_000)));
    }
    if (random.nextBoolean()) {
      changes.add(new Change("archived", null, true));
    }
    return changes;
  }
}
