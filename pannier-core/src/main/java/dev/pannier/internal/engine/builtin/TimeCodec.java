package dev.pannier.internal.engine.builtin;

import dev.pannier.internal.engine.bytes.ByteReader;
import dev.pannier.internal.engine.bytes.ByteWriter;
import dev.pannier.internal.engine.schema.Builtin;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;

/** The values of {@code java.time}. */
@SuppressWarnings({"JavaInstantGetSecondsGetNano", "JavaDurationGetSecondsGetNano"})
final class TimeCodec extends LeafCodec {
  private static final RecentNames<ZoneId> ZONES =
      new RecentNames<>() {
        @Override
        ZoneId parse(String id) {
          return ZoneId.of(id);
        }
      };

  TimeCodec(Builtin type) {
    super(type);
  }

  @Override
  void encode(ByteWriter out, Object value) {
    if (value instanceof Instant instant) {
      out.writeLong(instant.getEpochSecond());
      out.writeInt(instant.getNano());
    } else if (value instanceof LocalDate date) {
      write(out, date);
    } else if (value instanceof LocalDateTime dateTime) {
      write(out, dateTime);
    } else if (value instanceof OffsetDateTime dateTime) {
      write(out, dateTime.toLocalDateTime());
      out.writeInt(dateTime.getOffset().getTotalSeconds());
    } else if (value instanceof ZonedDateTime dateTime) {
      write(out, dateTime.toLocalDateTime());
      out.writeInt(dateTime.getOffset().getTotalSeconds());
      out.writeName(dateTime.getZone().getId());
    } else if (value instanceof Duration duration) {
      out.writeLong(duration.getSeconds());
      out.writeInt(duration.getNano());
    } else {
      encodeRare(out, value);
    }
  }

  private static void encodeRare(ByteWriter out, Object value) {
    if (value instanceof LocalTime time) {
      write(out, time);
    } else if (value instanceof OffsetTime time) {
      write(out, time.toLocalTime());
      out.writeInt(time.getOffset().getTotalSeconds());
    } else if (value instanceof Period period) {
      out.writeInt(period.getYears());
      out.writeInt(period.getMonths());
      out.writeInt(period.getDays());
    } else if (value instanceof Year year) {
      out.writeInt(year.getValue());
    } else if (value instanceof YearMonth month) {
      out.writeInt(month.getYear());
      out.writeByte(month.getMonthValue());
    } else if (value instanceof MonthDay day) {
      out.writeByte(day.getMonthValue());
      out.writeByte(day.getDayOfMonth());
    } else {
      out.writeName(((ZoneId) value).getId());
    }
  }

  @Override
  Object decode(ByteReader in) {
    return switch (type) {
      case INSTANT -> Instant.ofEpochSecond(in.readLong(), in.readInt());
      case DURATION -> Duration.ofSeconds(in.readLong(), in.readInt());
      case LOCAL_DATE -> date(in);
      case LOCAL_TIME -> time(in);
      case LOCAL_DATE_TIME -> dateTime(in);
      case OFFSET_DATE_TIME -> OffsetDateTime.of(dateTime(in), offset(in));
      // By the instant: that tells the two halves of a repeated hour apart.
      case ZONED_DATE_TIME ->
          ZonedDateTime.ofInstant(dateTime(in), offset(in), ZONES.get(in.readName()));
      case ZONE_ID -> ZONES.get(in.readName());
      case OFFSET_TIME -> OffsetTime.of(time(in), offset(in));
      case PERIOD -> Period.of(in.readInt(), in.readInt(), in.readInt());
      case YEAR -> Year.of(in.readInt());
      case YEAR_MONTH -> YearMonth.of(in.readInt(), in.readByte());
      case MONTH_DAY -> MonthDay.of(in.readByte(), in.readByte());
      default -> throw wrongType();
    };
  }

  private static void write(ByteWriter out, LocalDateTime dateTime) {
    write(out, dateTime.toLocalDate());
    write(out, dateTime.toLocalTime());
  }

  private static void write(ByteWriter out, LocalDate date) {
    out.writeInt(date.getYear());
    out.writeByte(date.getMonthValue());
    out.writeByte(date.getDayOfMonth());
  }

  private static void write(ByteWriter out, LocalTime time) {
    out.writeByte(time.getHour());
    out.writeByte(time.getMinute());
    out.writeByte(time.getSecond());
    out.writeInt(time.getNano());
  }

  private static LocalDateTime dateTime(ByteReader in) {
    return LocalDateTime.of(date(in), time(in));
  }

  private static LocalDate date(ByteReader in) {
    return LocalDate.of(in.readInt(), in.readByte(), in.readByte());
  }

  private static LocalTime time(ByteReader in) {
    return LocalTime.of(in.readByte(), in.readByte(), in.readByte(), in.readInt());
  }

  private static ZoneOffset offset(ByteReader in) {
    return ZoneOffset.ofTotalSeconds(in.readInt());
  }
}
