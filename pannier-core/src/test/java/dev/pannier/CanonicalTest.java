package dev.pannier;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

final class CanonicalTest {
  private static final ObjectSerializer USUAL = Pannier.builder().allow("dev.pannier.*").build();
  private static final ObjectSerializer CANONICAL =
      Pannier.builder(USUAL).canonical(true).copy().build();

  record City(String name, BigInteger code) {}

  record Route(City from, City to) {}

  record Chain(Chain first, Chain second) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Counters(int[] first, int[] second) {}

  @Test
  void writesEqualStringsAlikeWhetherOrNotTheyAreShared() {
    for (String letter : List.of("a", "\u044f")) {
      for (int length : new int[] {2, 63, 64, 5000}) {
        String text = letter.repeat(length);
        List<Object> shared = List.of(text, text, new TreeMap<>(Map.of(text, text)));
        List<Object> apart =
            List.of(
                text,
                letter.repeat(length),
                new TreeMap<>(Map.of(letter.repeat(length), letter.repeat(length))));
        assertThat(CANONICAL.serialize(shared)).isEqualTo(CANONICAL.serialize(apart));
        assertThat(USUAL.<Object>deserialize(CANONICAL.serialize(apart))).isEqualTo(shared);
      }
    }
  }

  @Test
  void stillWritesALongStringOnce() {
    List<String> repeated = new ArrayList<>(Collections.nCopies(1000, "a".repeat(1000)));
    assertThat(CANONICAL.serialize(repeated)).hasSizeLessThan(5000);
  }

  @Test
  void writesEqualImmutablePartsAlikeWhetherOrNotTheyAreShared() {
    City city = new City("Oslo", BigInteger.TEN);
    Route apart = new Route(city, new City("Oslo", new BigInteger("0A", 16)));
    assertThat(CANONICAL.serialize(new Route(city, city))).isEqualTo(CANONICAL.serialize(apart));
    assertThat(CANONICAL.copy(new Route(city, city))).isEqualTo(apart);

    record Places(File a, File b, Path c, Path d) {}
    File file = new File("a");
    Path path = Path.of("a");
    assertThat(CANONICAL.serialize(new Places(file, file, path, path)))
        .isEqualTo(CANONICAL.serialize(new Places(file, new File("a"), path, Path.of("a"))));
  }

  @Test
  void keepsOtherObjectsShared() {
    int[] counter = {1};
    Counters counters = CANONICAL.copy(new Counters(counter, counter));
    assertThat(counters.first()).isSameAs(counters.second());

    Chain link = new Chain(null, null);
    Chain chain = CANONICAL.copy(new Chain(link, link));
    assertThat(chain.first()).isSameAs(chain.second());

    City city = new City("Oslo", BigInteger.TEN);
    List<City> cities = CANONICAL.copy(List.of(city, city));
    assertThat(cities.get(0)).isSameAs(cities.get(1));
  }

  @Test
  void tellsWhichNamesAreAllowed() {
    ObjectSerializer serializer = Pannier.builder().allow("a.*", "!a.Denied").build();
    assertThat(List.of("a.B", "a.Denied", "a.b.C", "java.util.Date", "java.net.URL"))
        .filteredOn(name -> Pannier.allows(serializer, name))
        .containsExactly("a.B", "java.util.Date");
  }
}
