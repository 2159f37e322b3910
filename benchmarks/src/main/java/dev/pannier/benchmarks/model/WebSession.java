package dev.pannier.benchmarks.model;

import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A web session. Its attributes are of many classes, and most visitors have only some of them. */
public final class WebSession implements Serializable {
  private static final long serialVersionUID = 1L;

  private String id;
  private Instant created;
  private Instant lastAccessed;
  private Duration timeout;
  private Map<String, Object> attributes;

  static final class Login implements Serializable {
    private static final long serialVersionUID = 1L;

    private long userId;
    private String username;
    private String password;
    private String remoteAddress;
    private boolean secondFactor;
    private Set<Authority> authorities;
  }

  record Authority(String role) implements Serializable {}

  record CsrfToken(String header, String token) implements Serializable {}

  static final class SearchForm implements Serializable {
    private static final long serialVersionUID = 1L;

    private String query;
    private String[] brands;
    private Integer maxPrice;
    private Sort sort;
    private int page;
  }

  enum Sort {
    RELEVANCE,
    PRICE,
    NEWEST
  }

  @SuppressWarnings("JdkObsolete") // Applications do keep their short histories in linked lists.
  public static WebSession random(Random random) {
    WebSession session = new WebSession();
    session.id = Texts.letters(random, "", 32);
    session.created = Instant.ofEpochMilli(1_700_000_000_000L + random.nextInt());
    session.lastAccessed = session.created.plusMillis(random.nextInt(3_600_000));
    session.timeout = Duration.ofMinutes(30);
    session.attributes = new ConcurrentHashMap<>();
    session.attributes.put("csrf", new CsrfToken("X-CSRF-TOKEN", Texts.letters(random, "", 36)));
    session.attributes.put(
        "locale", Locale.forLanguageTag(Choice.of(random, "en-US", "en-GB", "de-DE", "pt-BR")));
    session.attributes.put("pageViews", random.nextInt(1, 200));
    if (random.nextInt(4) > 0) {
      session.attributes.put("security.login", randomLogin(random));
    } else {
      session.attributes.put("security.returnTo", Texts.digits(random, "/account/orders/", 7));
    }
    if (random.nextBoolean()) {
      session.attributes.put("searchForm", randomSearch(random));
    }
    if (random.nextBoolean()) {
      session.attributes.put(
          "recentlyViewed",
          new LinkedList<>(random.longs(random.nextInt(1, 11), 1, 5_000_000).boxed().toList()));
    }
    if (random.nextInt(5) == 0) {
      session.attributes.put("flash", new ArrayList<>(List.of(Texts.words(random, 7))));
    }
    return session;
  }

  private static Login randomLogin(Random random) {
    Login login = new Login();
    login.userId = random.nextInt(10_000_000);
    login.username = Texts.letters(random, "", random.nextInt(5, 14));
    login.remoteAddress = Texts.digits(random, "192.0.2.1", 1);
    login.secondFactor = random.nextBoolean();
    Set<Authority> authorities = new HashSet<>();
    authorities.add(new Authority("ROLE_USER"));
    for (int i = random.nextInt(4); i > 0; i--) {
      authorities.add(
          new Authority(Choice.of(random, "ROLE_BUYER", "ROLE_SELLER", "ROLE_SUPPORT")));
    }
    login.authorities = Collections.unmodifiableSet(authorities);
    return login;
  }

  private static SearchForm randomSearch(Random random) {
    SearchForm form = new SearchForm();
    form.query = Texts.words(random, random.nextInt(1, 4));
    form.brands = new String[random.nextInt(4)];
    for (int i = 0; i < form.brands.length; i++) {
      form.brands[i] = Texts.words(random, 1);
    }
    form.maxPrice = random.nextBoolean() ? random.nextInt(10, 500) : null;
    form.sort = Choice.of(random, Sort.values());
    form.page = random.nextInt(5);
    return form;
  }
}
