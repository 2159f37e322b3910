package dev.pannier.engine;

import static dev.pannier.engine.Copies.SERIALIZER;
import static dev.pannier.engine.Copies.copy;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.IncompatibleClassException;
import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.UnavailableClassException;
import java.io.File;
import java.net.URI;
import java.sql.Timestamp;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.SimpleTimeZone;
import java.util.TimeZone;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** JDK classes with a short form for their usual instances must lose nothing of the others. */
final class UsualFormsTest {
  private static final ObjectSerializer JAVA = Pannier.builder().format("java").build();
  private static final List<String> ZONES =
      List.of("Europe/Paris", "America/Sao_Paulo", "GMT+05:45", "UTC");

  @Test
  void aCalendarInAnyStateGoesOnAsItsOriginalDoes() {
    Random random = new Random(1);
    int shortForms = 0;
    for (int i = 0; i < 3000; i++) {
      GregorianCalendar calendar = new GregorianCalendar(zone(random), Locale.FRANCE);
      calendar.setTimeInMillis(random.nextLong(-20_000_000_000_000L, 4_000_000_000_000L));
      for (int changes = random.nextInt(4); changes > 0; changes--) {
        change(random).accept(calendar);
      }
      byte[] bytes = SERIALIZER.serialize(calendar);
      GregorianCalendar copy = SERIALIZER.deserialize(bytes);
      shortForms += bytes.length < 100 ? 1 : 0;

      // The JDK's own form forgets the order in which fields were set, so it is the yardstick
      // there.
      GregorianCalendar expected = bytes.length < 100 ? calendar : JAVA.copy(calendar);
      assertThat(setFields(copy)).isEqualTo(setFields(expected));
      Consumer<GregorianCalendar> next = change(random);
      next.accept(expected);
      next.accept(copy);
      assertThat(copy).isEqualTo(expected);
      assertThat(fields(copy)).isEqualTo(fields(expected));
    }
    assertThat(shortForms).isBetween(1000, 2900);
  }

  private static Consumer<GregorianCalendar> change(Random random) {
    int number = random.nextInt(40);
    TimeZone zone = zone(random);
    return switch (random.nextInt(10)) {
      case 0 -> calendar -> calendar.set(Calendar.DAY_OF_MONTH, number);
      case 1 -> calendar -> calendar.set(Calendar.HOUR, number);
      case 2 -> calendar -> calendar.set(Calendar.DAY_OF_WEEK, 1 + number % 7);
      case 3 -> calendar -> calendar.set(Calendar.ZONE_OFFSET, number * 60_000);
      case 4 -> calendar -> calendar.add(Calendar.MONTH, number);
      case 5 -> calendar -> calendar.setTimeZone(zone);
      case 6 -> calendar -> calendar.clear(Calendar.MINUTE);
      case 7 -> calendar -> calendar.setFirstDayOfWeek(1 + number % 7);
      case 8 -> calendar -> calendar.setGregorianChange(new Date(Long.MIN_VALUE));
      default -> Calendar::clear;
    };
  }

  private static TimeZone zone(Random random) {
    return TimeZone.getTimeZone(ZONES.get(random.nextInt(ZONES.size())));
  }

  private static List<Boolean> setFields(Calendar calendar) {
    return IntStream.range(0, Calendar.FIELD_COUNT).mapToObj(calendar::isSet).toList();
  }

  private static List<Integer> fields(Calendar calendar) {
    return IntStream.range(0, Calendar.FIELD_COUNT).mapToObj(calendar::get).toList();
  }

  @Test
  void anInvalidCalendarIsCopiedAsJavaCopiesIt() {
    Calendar calendar = GregorianCalendar.from(ZonedDateTime.parse("2020-02-03T04:05:06Z"));
    calendar.setLenient(false);
    assertThat(copy(calendar).isLenient()).isFalse();

    calendar.set(Calendar.DAY_OF_MONTH, 31);
    assertThat(copy(calendar).toString()).isEqualTo(JAVA.copy(calendar).toString());
  }

  @Test
  void calendarsKeepSharingTheirZone() {
    for (TimeZone zone :
        List.of(TimeZone.getTimeZone("Asia/Tokyo"), new SimpleTimeZone(5, "own"))) {
      List<Calendar> copy = copy(List.of(new GregorianCalendar(zone), new GregorianCalendar(zone)));
      assertThat(copy.get(0).getTimeZone()).isEqualTo(zone).isSameAs(copy.get(1).getTimeZone());
    }
  }

  @Test
  void aChangedZoneKeepsItsChanges() {
    TimeZone shifted = TimeZone.getTimeZone("Europe/Paris");
    shifted.setRawOffset(7_200_000);
    TimeZone renamed = TimeZone.getTimeZone("Europe/Paris");
    renamed.setID("Head office");
    assertThat(copy(List.of(shifted, renamed))).containsExactly(shifted, renamed);
  }

  @Test
  void anUnknownZoneIsNotTakenForGmt() {
    String message =
        new String(SERIALIZER.serialize(TimeZone.getTimeZone("Europe/Paris")), ISO_8859_1);
    byte[] unknown = message.replace("Paris", "Pavia").getBytes(ISO_8859_1);
    assertThatThrownBy(() -> SERIALIZER.deserialize(unknown))
        .isInstanceOf(IncompatibleClassException.class)
        .hasMessageContaining("does not know the stored java.util.TimeZone");
  }

  @Test
  void namesKeepEveryCharacter() {
    List<Object> names =
        List.of(
            new File("caf\u00e9", "\u0416"),
            new File("cut \ud83d"),
            URI.create("a:\u0416"),
            URI.create("a:\ud83d"));
    assertThat(copy(names)).isEqualTo(names);
  }

  @Test
  void aUriThatItsTextDoesNotGiveBackIsRefused() {
    URI base = URI.create("a://b/");
    for (String name : List.of("12:30", "c:d")) {
      URI relative = base.relativize(URI.create("a://b/" + name));
      assertThatThrownBy(() -> SERIALIZER.serialize(relative))
          .hasMessageContaining("colon in its first segment");
    }
    assertThat(copy(URI.create("./12:30"))).hasToString("./12:30");
  }

  @Test
  void aPatternDeniesABuiltInTypeByAnyOfItsClasses() {
    Map<String, Object> denied =
        Map.of(
            "java.util.Hashtable",
            new Properties(),
            "java.util.Calendar",
            new GregorianCalendar(),
            "java.util.HashMap",
            new LinkedHashMap<>(),
            "java.util.Date",
            new Timestamp(0),
            "sun.**",
            TimeZone.getTimeZone("UTC"));
    denied.forEach(
        (pattern, value) -> {
          ObjectSerializer denying = Pannier.builder().allow("!" + pattern).build();
          byte[] bytes = SERIALIZER.serialize(value);
          assertThatThrownBy(() -> denying.serialize(value))
              .isInstanceOf(UnavailableClassException.class);
          assertThatThrownBy(() -> denying.deserialize(bytes))
              .isInstanceOf(UnavailableClassException.class);
        });
  }

  @Test
  void propertiesNestAsDeepAsOtherMapsOnASmallStack() throws Exception {
    Properties outermost = new Properties();
    Properties level = outermost;
    for (int i = 0; i < 990; i++) {
      Properties next = new Properties();
      level.put("a", next);
      level = next;
    }
    FutureTask<Object> copy = new FutureTask<>(() -> SERIALIZER.copy(outermost));
    new Thread(null, copy, "small stack", 512 * 1024).start();
    assertThat(copy.get() instanceof Properties).isTrue();
  }

  @Test
  void propertiesKeepTheirDefaultsEvenWhileThoseAreEmpty() {
    Properties defaults = new Properties();
    Properties own = new Properties(defaults);
    own.setProperty("a", "1");
    List<Properties> copy = copy(List.of(own, defaults, own));

    copy.get(1).setProperty("b", "2");
    assertThat(copy.get(0)).containsOnlyKeys("a").isSameAs(copy.get(2));
    assertThat(copy.get(0).getProperty("b")).isEqualTo("2");
  }

  @Test
  void anAtomicReferenceClosesACycleThroughARecord() {
    record Cell(AtomicReference<Object> next) {}
    Cell cell = new Cell(new AtomicReference<>());
    cell.next.set(cell);

    AtomicReference<Object> itself = new AtomicReference<>();
    itself.set(itself);
    itself = copy(itself);
    assertThat(itself.get() == itself).isTrue();

    Cell fromRecord = copy(cell);
    AtomicReference<Object> fromReference = copy(cell.next);
    assertThat(fromRecord.next.get()).isSameAs(fromRecord);
    assertThat(((Cell) fromReference.get()).next).isSameAs(fromReference);
  }

  @Test
  void aChainOfAtomicReferencesMayBeAnyLength() {
    Object chain = new ArrayList<>();
    for (int i = 0; i < 50_000; i++) {
      chain = new AtomicReference<>(chain);
    }
    int length = 0;
    for (Object link = copy(chain); link instanceof AtomicReference<?> next; link = next.get()) {
      length++;
    }
    assertThat(length).isEqualTo(50_000);
  }
}
