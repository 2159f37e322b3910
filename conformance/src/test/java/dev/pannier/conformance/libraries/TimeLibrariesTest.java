package dev.pannier.conformance.libraries;

import static dev.pannier.conformance.libraries.LibraryChecks.behaveAlike;
import static dev.pannier.conformance.libraries.LibraryChecks.stayEqual;
import static dev.pannier.conformance.libraries.LibraryChecks.staySingletons;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pannier.Pannier;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.datatype.DatatypeFactory;
import javax.xml.datatype.XMLGregorianCalendar;
import org.apache.xerces.jaxp.datatype.DatatypeFactoryImpl;
import org.joda.time.*;
import org.joda.time.chrono.*;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class TimeLibrariesTest {
  private static final DateTimeZone PARIS = DateTimeZone.forID("Europe/Paris");
  private static final DateTime WHEN = new DateTime(1_635_643_815_123L, PARIS);
  private static final List<DatatypeFactory> XML =
      List.of(DatatypeFactory.newDefaultInstance(), new DatatypeFactoryImpl());

  @TestFactory
  Stream<DynamicTest> jodaSingletons() {
    return staySingletons(
        List.of(
            PARIS,
            DateTimeZone.UTC,
            ISOChronology.getInstance(PARIS),
            BuddhistChronology.getInstanceUTC(),
            GJChronology.getInstanceUTC(),
            Days.ONE,
            IslamicChronology.getInstanceUTC(),
            DateTimeFieldType.year(),
            DurationFieldType.days()));
  }

  @TestFactory
  Stream<DynamicTest> jodaValues() {
    return stayEqual(
        List.of(
            WHEN,
            DateTimeZone.forOffsetHours(3),
            WHEN.toInstant(),
            WHEN.toLocalDate(),
            WHEN.toLocalTime(),
            WHEN.toLocalDateTime(),
            WHEN.toMutableDateTime(),
            WHEN.dayOfMonth(),
            new YearMonth(WHEN),
            new MonthDay(WHEN),
            new Partial(DateTimeFieldType.year(), 2020),
            new Interval(WHEN, WHEN.plusDays(1)),
            new MutableInterval(WHEN, WHEN),
            Period.days(1).plusHours(2),
            new MutablePeriod(1, 2, 3, 4),
            Duration.standardHours(1),
            Weeks.weeks(40),
            PeriodType.dayTime(),
            DateTimeComparator.getDateOnlyInstance()));
  }

  @TestFactory
  Stream<DynamicTest> jodaChronologiesStillCalculate() {
    return behaveAlike(
        Stream.<Chronology>of(
                CopticChronology.getInstance(PARIS),
                JulianChronology.getInstance(PARIS),
                LenientChronology.getInstance(WHEN.getChronology()),
                LimitChronology.getInstance(WHEN.getChronology(), WHEN.minusYears(1), null))
            .map(WHEN::withChronology)
            .toList(),
        time -> time.plusMonths(7).toString());
  }

  @TestFactory
  Stream<DynamicTest> xmlDurations() {
    return stayEqual(XML.stream().map(factory -> factory.newDuration("-P1Y2DT3.5S")).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"2020-02-29+05:30", "2020-02-29T01:02:03.4500Z", "--02-29", "23:59:59"})
  void anXmlCalendarNeedsNoAllowLine(String text) {
    for (DatatypeFactory factory : XML) {
      XMLGregorianCalendar calendar = factory.newXMLGregorianCalendar(text);

      XMLGregorianCalendar copy = Pannier.builder().build().copy(calendar);

      assertThat(copy).isEqualTo(calendar).hasSameClassAs(calendar).hasToString(text);
    }
  }
}
