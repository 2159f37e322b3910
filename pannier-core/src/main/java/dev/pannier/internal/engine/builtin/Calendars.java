package dev.pannier.internal.engine.builtin;

import dev.pannier.IncompatibleClassException;
import dev.pannier.internal.engine.model.Access;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** {@link TimeZone} and {@link GregorianCalendar}, by their public API. */
final class Calendars {
  /** The bytes of a calendar, with its arrays of fields. */
  static final int SIZE = 450;

  private Calendars() {}

  static boolean isKnownByItsId(TimeZone zone) {
    return !isAbbreviation(zone.getID()) && zone.equals(TimeZone.getTimeZone(zone.getID()));
  }

  static TimeZone zone(String id) {
    // For an id that it does not know, the JDK returns GMT.
    TimeZone zone = isAbbreviation(id) ? null : TimeZone.getTimeZone(id);
    if (zone == null || !zone.getID().equals(id)) {
      throw new IncompatibleClassException(
          "This JVM does not know the stored java.util.TimeZone. Read it with a newer JDK");
    }
    return zone;
  }

  /** Looking one of these up prints a warning on newer JDKs. */
  private static boolean isAbbreviation(String id) {
    return ZoneId.SHORT_IDS.containsKey(id);
  }

  /**
   * Returns whether all of a calendar's fields follow from its time. They do not if some were never
   * set, or are invalid, or are still those of an earlier zone.
   */
  static boolean isSettled(GregorianCalendar calendar) {
    // The application's own zone could run code when it is cloned, or point back to the calendar.
    if (!Access.isJdk(calendar.getTimeZone().getClass())) {
      return false;
    }
    Calendar probe = (Calendar) calendar.clone();
    try {
      long time = probe.getTimeInMillis();
      for (int field = 0; field < Calendar.FIELD_COUNT; field++) {
        if (!probe.isSet(field)) {
          return false;
        }
      }
      // Setting any field has the time worked out from all of them.
      probe.set(Calendar.MILLISECOND, Math.floorMod(time, 1000));
      return probe.getTimeInMillis() == time;
    } catch (IllegalArgumentException invalid) {
      return false;
    }
  }

  static Object[] takeApart(GregorianCalendar calendar) {
    return new Object[] {
      calendar.getTimeZone(),
      calendar.getTimeInMillis(),
      calendar.getGregorianChange().getTime(),
      calendar.isLenient(),
      calendar.getFirstDayOfWeek(),
      calendar.getMinimalDaysInFirstWeek()
    };
  }

  static GregorianCalendar fromParts(@Nullable Object[] parts) {
    GregorianCalendar calendar =
        new GregorianCalendar(Elements.expect(parts[0], TimeZone.class), Locale.ROOT);
    // The fields for the present must not pass for those of the stored time.
    calendar.clear();
    calendar.setGregorianChange(new Date(Elements.expect(parts[2], Long.class)));
    calendar.setLenient(Elements.expect(parts[3], Boolean.class));
    calendar.setFirstDayOfWeek(Elements.expect(parts[4], Integer.class));
    calendar.setMinimalDaysInFirstWeek(Elements.expect(parts[5], Integer.class));
    calendar.setTimeInMillis(Elements.expect(parts[1], Long.class));
    return calendar;
  }
}
