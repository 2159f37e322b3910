package dev.pannier.hazelcast;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.hazelcast.config.Config;
import com.hazelcast.internal.serialization.SerializationService;
import com.hazelcast.internal.serialization.impl.DefaultSerializationServiceBuilder;
import com.hazelcast.internal.serialization.impl.HeapData;
import dev.pannier.Pannier;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Hazelcast finds a key by its bytes, so reading the old ones is not enough. */
final class KeySamplesTest {
  enum Region {
    NORTH,
    SOUTH {}
  }

  record Key(String tenant, String name, Region region) {}

  record Pair(Key first, Key second) {}

  record Primitives(boolean z, byte b, char c, short s, int i, long j, float f, double d) {}

  record Values(UUID id, BigDecimal price, BigInteger count, Locale locale, Long boxed) {}

  record Times(Instant at, LocalDate day, Duration length, ZonedDateTime zoned) {}

  record Loose(Object part) {}

  static class Base implements Serializable {
    private static final long serialVersionUID = 7L;

    final long id = 1L << 40;
  }

  static final class Plain extends Base {
    private static final long serialVersionUID = 8L;

    private final String zone;
    private final int area;

    Plain(String zone, int area) {
      this.zone = zone;
      this.area = area;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Plain that && zone.equals(that.zone) && area == that.area;
    }

    @Override
    public int hashCode() {
      return Objects.hash(zone, area);
    }
  }

  private static Map<String, Object> keys() {
    Key key = new Key("acme", "o-1", Region.NORTH);
    Instant instant = Instant.ofEpochSecond(1_700_000_000, 5);
    return new TreeMap<>(
        Map.ofEntries(
            entry("record", key),
            entry("nulls", new Key(null, "", null)),
            entry("equal-strings", new Key("t".repeat(300), "t".repeat(300), Region.SOUTH)),
            entry("other-scripts", new Key("café", "Жук \ud83d\ude00 \ud83d \0", Region.SOUTH)),
            entry("nested", new Pair(key, key)),
            entry("enum", Region.SOUTH),
            entry("jdk-enum", DayOfWeek.MONDAY),
            entry("class", new Plain("west", -3)),
            entry(
                "primitives",
                new Primitives(
                    true, (byte) -1, 'é', (short) 300, -70_000, Long.MIN_VALUE, 0.5f, -0.0)),
            entry(
                "values",
                new Values(
                    new UUID(1, -2),
                    new BigDecimal("1.500"),
                    BigInteger.TEN.pow(30),
                    Locale.CANADA_FRENCH,
                    1000L)),
            entry("instant", instant),
            entry(
                "times",
                new Times(
                    instant,
                    LocalDate.of(2024, 2, 29),
                    Duration.ofMillis(-1500),
                    instant.atZone(ZoneId.of("Europe/Paris")))),
            entry("optional", new Loose(Optional.of(7))),
            entry("list-of", List.of("a", 1, key)),
            entry(
                "long-list",
                new Loose(
                    new ArrayList<>(
                        IntStream.range(0, 100)
                            .mapToObj(i -> new Plain("z" + i % 3, i))
                            .toList()))),
            entry("sorted-set", new Loose(new TreeSet<>(Set.of("b", "a")))),
            entry("sorted-map", new Loose(new TreeMap<>(Map.of("b", 2, "a", 1))))));
  }

  @Test
  void aKeyHasTheSameBytesInEveryReleaseWhateverWasWrittenBefore() throws IOException {
    SerializationService busy = newService();
    for (Map.Entry<String, Object> sample : keys().entrySet()) {
      Object key = sample.getValue();
      byte[] stored =
          Samples.check("key-" + sample.getKey(), newService().toData(key).toByteArray());
      Object read = busy.toObject(new HeapData(stored));

      assertThat(read).isEqualTo(key);
      // Often enough for whatever the engine does with a class that it sees much of.
      for (int i = 0; i < 2000; i++) {
        assertThat(busy.toData(i % 2 == 0 ? key : read).toByteArray())
            .as(sample.getKey())
            .isEqualTo(stored);
      }
    }
  }

  private static SerializationService newService() {
    Config config =
        HazelcastSerialization.forNewCluster(
            new Loopback("never started", List.of(1)).member(0),
            Pannier.builder(Clusters.SERIALIZER).build());
    return new DefaultSerializationServiceBuilder()
        .setConfig(config.getSerializationConfig())
        .build();
  }
}
