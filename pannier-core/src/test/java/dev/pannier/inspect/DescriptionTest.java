package dev.pannier.inspect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.DamagedDataException;
import dev.pannier.Pannier;
import dev.pannier.spi.Limits;
import java.io.Serializable;
import java.time.DayOfWeek;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a message says about itself, apart from its values. */
final class DescriptionTest {
  record Shift(int hours, DayOfWeek day) {}

  @ParameterizedTest
  @CsvSource({"pannier, 1", "pannier, 100000", "java, 1", "java, 100000"})
  void aRepackedMessageIsWhatThatSerializerWrites(String format, int repeats) {
    String value = "text ".repeat(repeats);
    Pannier.Builder builder = Pannier.builder().format(format);
    byte[] plain = builder.build().serialize(value);
    byte[] packed = builder.compression("gzip").checksum(true).build().serialize(value);

    Envelope envelope = Envelope.of(packed, Limits.DEFAULTS);

    assertThat(envelope.format()).isEqualTo(format);
    assertThat(envelope.compression()).isEqualTo(repeats == 1 ? "none" : "gzip");
    assertThat(envelope.hasChecksum()).isTrue();
    assertThat(envelope.repack("none", false)).isEqualTo(plain);
    assertThat(Envelope.of(plain, Limits.DEFAULTS).repack("GZIP", true)).isEqualTo(packed);
  }

  @Test
  void theBodyIsVerified() {
    byte[] message = Pannier.builder().checksum(true).build().serialize("some text");
    message[message.length / 2] ^= 1;

    assertThatThrownBy(Envelope.of(message, Limits.DEFAULTS)::body)
        .isInstanceOf(DamagedDataException.class);
  }

  @Test
  void classesAreDescribedWhereTheyAreFirstUsed() {
    StoredMessage message =
        open(List.of(new Shift(8, DayOfWeek.MONDAY), new Shift(4, DayOfWeek.FRIDAY)));
    String shift = Shift.class.getName();

    assertThat(message.classes())
        .extracting(StoredClass::name)
        .containsExactly(shift, "java.time.DayOfWeek");
    assertThat(message.classes().get(0).fields())
        .containsExactly(
            new StoredClass.Field(shift, "hours", int.class),
            new StoredClass.Field(shift, "day", Object.class));
    assertThat(message.classes().get(1).constants()).containsExactly("MONDAY", "FRIDAY");
    assertThat(message.root().elements().get(0).definitionSize()).isGreaterThan(shift.length());
    assertThat(message.root().elements().get(1).definitionSize()).isZero();
  }

  @Test
  void classValuesAndLambdasMentionClasses() {
    assertThat(open(Shift.class).root().mentionedClasses()).containsExactly(Shift.class.getName());
    assertThat(open((Runnable & Serializable) () -> {}).root().mentionedClasses())
        .containsExactly(DescriptionTest.class.getName());
  }

  private static StoredMessage open(Object value) {
    return StoredMessage.of(Pannier.builder().allow("dev.pannier.**").build().serialize(value));
  }
}
