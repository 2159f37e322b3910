package dev.pannier.benchmarks.model;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Currency;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;

/** A lookup table that is cached whole: prices by product and market, some with bulk discounts. */
public final class PriceBook implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Map<String, String> CURRENCIES =
      new TreeMap<>(Map.of("DE", "EUR", "GB", "GBP", "US", "USD"));

  private String name;
  private long version;
  private Map<Key, Price> prices;

  enum Tax {
    STANDARD,
    REDUCED,
    EXEMPT
  }

  record Key(String sku, String market) implements Serializable {}

  record Money(BigDecimal amount, Currency currency) implements Serializable {}

  static final class Price implements Serializable {
    private static final long serialVersionUID = 1L;

    private Money list;
    private Money sale;
    private Tax tax;
    private LocalDate validFrom;
    private LocalDate validUntil;
    private NavigableMap<Integer, BigDecimal> byQuantity;
  }

  /** Returns a book with a price for each product in each of three markets. */
  public static PriceBook random(Random random, int productCount) {
    PriceBook book = new PriceBook();
    book.name = Texts.words(random, 3);
    book.version = random.nextInt(10_000);
    book.prices = new HashMap<>();
    for (int i = 0; i < productCount; i++) {
      String sku = Texts.digits(random, "SKU-", 8);
      CURRENCIES.forEach(
          (market, currency) ->
              book.prices.put(
                  new Key(sku, market), randomPrice(random, Currency.getInstance(currency))));
    }
    return book;
  }

  private static Price randomPrice(Random random, Currency currency) {
    long cents = random.nextInt(99, 100_000);
    Price price = new Price();
    price.list = new Money(BigDecimal.valueOf(cents, 2), currency);
    price.tax = Choice.of(random, Tax.values());
    price.validFrom = LocalDate.ofEpochDay(20_000 + random.nextLong(365));
    if (random.nextInt(5) == 0) {
      price.sale = new Money(BigDecimal.valueOf(cents * 4 / 5, 2), currency);
      price.validUntil = price.validFrom.plusWeeks(2);
    }
    if (random.nextInt(4) == 0) {
      price.byQuantity = new TreeMap<>();
      for (int tier = 1, tiers = random.nextInt(2, 5); tier <= tiers; tier++) {
        price.byQuantity.put(10 * tier * tier, BigDecimal.valueOf(cents * (20 - tier) / 20, 2));
      }
    }
    return price;
  }
}
