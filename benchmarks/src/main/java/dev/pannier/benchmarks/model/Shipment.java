package dev.pannier.benchmarks.model;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;

/** Records within a record, with the value types that records usually hold. */
public record Shipment(UUID id, Instant created, Address to, List<Parcel> parcels)
    implements Serializable {

  /** Where a shipment goes. */
  public record Address(String street, String city, int postcode) implements Serializable {}

  /** One box of a shipment. */
  public record Parcel(String code, double weight, BigDecimal value, LocalDate due)
      implements Serializable {}

  public static Shipment random(Random random) {
    List<Parcel> parcels = new ArrayList<>();
    for (int i = random.nextInt(2, 6); i > 0; i--) {
      parcels.add(
          new Parcel(
              Texts.digits(random, "P", 9),
              random.nextDouble(30),
              BigDecimal.valueOf(random.nextInt(100_000), 2),
              LocalDate.ofEpochDay(20_000 + random.nextLong(1_000))));
    }
    return new Shipment(
        new UUID(random.nextLong(), random.nextLong()),
        Instant.ofEpochMilli(1_700_000_000_000L + random.nextInt()),
        new Address(
            Texts.letters(random, "", 18), Texts.letters(random, "", 8), random.nextInt(100_000)),
        parcels);
  }
}
