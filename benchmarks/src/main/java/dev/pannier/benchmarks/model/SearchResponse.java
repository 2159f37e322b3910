package dev.pannier.benchmarks.model;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * A page of tickets from a web API, as a JSON parser leaves it: ordered maps whose keys are shared,
 * string values that are each an object of their own, times as text, and nulls.
 */
public final class SearchResponse {
  private SearchResponse() {}

  public static Map<String, Object> random(Random random) {
    List<Object> tickets = new ArrayList<>();
    for (int i = random.nextInt(20, 41); i > 0; i--) {
      tickets.add(randomTicket(random));
    }
    Map<String, Object> page = new LinkedHashMap<>();
    page.put("total_count", random.nextInt(40, 9_000));
    page.put("next_cursor", Texts.letters(random, "", 24));
    page.put("items", tickets);
    return page;
  }

  private static Map<String, Object> randomTicket(Random random) {
    boolean open = random.nextBoolean();
    List<Object> labels = new ArrayList<>();
    for (int i = random.nextInt(4); i > 0; i--) {
      labels.add(parsed(Choice.of(random, "bug", "billing", "question", "needs reply")));
    }
    Map<String, Object> ticket = new LinkedHashMap<>();
    ticket.put("id", random.nextLong(3_000_000_000L, 4_000_000_000L));
    ticket.put("url", Texts.digits(random, "https://api.example.com/v2/tickets/", 6));
    ticket.put("title", Texts.words(random, random.nextInt(3, 12)));
    ticket.put("state", parsed(open ? "open" : "closed"));
    ticket.put("author", randomUser(random));
    ticket.put("assignee", random.nextInt(3) == 0 ? randomUser(random) : null);
    ticket.put("labels", labels);
    ticket.put("comments", random.nextInt(30));
    ticket.put("created_at", randomTime(random));
    ticket.put("closed_at", open ? null : randomTime(random));
    ticket.put("body", randomBody(random));
    ticket.put("score", random.nextDouble(20));
    return ticket;
  }

  private static Map<String, Object> randomUser(Random random) {
    Map<String, Object> user = new LinkedHashMap<>();
    user.put("id", random.nextInt(9_000_000));
    user.put("login", Texts.letters(random, "", random.nextInt(5, 14)));
    user.put("avatar_url", Texts.letters(random, "https://images.example.com/avatars/", 16));
    user.put("staff", random.nextInt(10) == 0);
    return user;
  }

  /** One text in five has a typographic apostrophe, which is not Latin-1. */
  private static String randomBody(Random random) {
    String body = Texts.words(random, random.nextInt(10, 120));
    return random.nextInt(5) == 0 ? "It doesn’t " + body : body;
  }

  private static String randomTime(Random random) {
    return Instant.ofEpochSecond(1_700_000_000L + random.nextInt(30_000_000)).toString();
  }

  private static String parsed(String text) {
    return String.valueOf(text.toCharArray());
  }
}
