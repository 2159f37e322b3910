package dev.pannier.conformance.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

final class MutationTest {
  private static final Map<String, byte[]> PLAIN = Corpus.messages(false);
  private static final Map<String, byte[]> CHECKED = Corpus.messages(true);

  /** Counts that are large, and tags that refer, define and frame. */
  private static final byte[] TELLING = HexFormat.of().parseHex("00017f80ff404156575a5b5ca0");

  private final Random random = new Random(20270102);

  @Test
  void theHeapIsSmall() {
    assertThat(Runtime.getRuntime().maxMemory()).isLessThanOrEqualTo(128 << 20);
  }

  @Test
  void everySeedIsValid() {
    PLAIN.values().forEach(message -> ReaderFuzzer.READERS.get(0).accept(message));
    CHECKED.values().forEach(message -> ReaderFuzzer.READERS.get(1).accept(message));
  }

  @Test
  void aMessageCutAtAnyLengthIsRefused() {
    for (Map<String, byte[]> messages : List.of(PLAIN, CHECKED)) {
      for (byte[] message : messages.values()) {
        for (int length = 0; length < message.length; length++) {
          assertRefused(Arrays.copyOf(message, length));
        }
      }
    }
  }

  @Test
  void aChangedMessageGivesAValueOrIsRefused() {
    int values = 0;
    int refusals = 0;
    for (byte[] message : PLAIN.values()) {
      for (int i = 0; i < 20 + message.length / 2; i++) {
        byte[] changed = changed(message, 1 + i % 3);
        for (Consumer<byte[]> reader : ReaderFuzzer.READERS) {
          if (accepts(reader, changed)) {
            values++;
          } else {
            refusals++;
          }
        }
      }
    }
    assertThat(values).isPositive();
    assertThat(refusals).isPositive();
  }

  @Test
  void aChangedMessageWithAChecksumIsRefused() {
    for (byte[] message : CHECKED.values()) {
      for (int i = 0; i < 40; i++) {
        byte[] changed = changed(message, 1 + i % 3);
        if (!Arrays.equals(changed, message)) {
          assertRefused(changed);
        }
      }
    }
  }

  private byte[] changed(byte[] message, int changes) {
    byte[] changed = message.clone();
    for (int i = 0; i < changes; i++) {
      changed[random.nextInt(changed.length)] =
          random.nextBoolean() ? TELLING[random.nextInt(TELLING.length)] : (byte) random.nextInt();
    }
    return changed;
  }

  private static void assertRefused(byte[] message) {
    for (Consumer<byte[]> reader : ReaderFuzzer.READERS) {
      if (accepts(reader, message)) {
        throw new AssertionError("Accepted " + HexFormat.of().formatHex(message));
      }
    }
  }

  private static boolean accepts(Consumer<byte[]> reader, byte[] message) {
    try {
      return ReaderFuzzer.accepts(reader, message);
    } catch (RuntimeException | Error e) {
      throw new AssertionError("Failed on " + HexFormat.of().formatHex(message), e);
    }
  }
}
