package dev.pannier.rocksdb.internal;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plays the log's writer, which knows how much of each file a power cut would leave. */
final class LogMirrorTest implements LogMirror.Log {
  @TempDir Path live;
  @TempDir Path afterCut;

  private final Random random = new Random(1);
  private final Map<Long, Integer> synced = new HashMap<>();
  private long newest = 4;
  private int syncs;
  private boolean outOfMemory;

  @Override
  public long generation() {
    return newest;
  }

  @Override
  public void sync() throws IOException {
    if (outOfMemory) {
      throw new OutOfMemoryError();
    }
    syncs++;
    for (long number : LogFiles.numbers(live)) {
      synced.put(number, (int) Files.size(LogFiles.path(live, number)));
    }
  }

  private void append(int length) throws IOException {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    Files.write(LogFiles.path(live, newest), bytes, CREATE, APPEND);
  }

  private Map<Long, byte[]> logs(Path directory) throws IOException {
    Map<Long, byte[]> logs = new HashMap<>();
    for (long number : LogFiles.numbers(directory)) {
      logs.put(number, Files.readAllBytes(LogFiles.path(directory, number)));
    }
    return logs;
  }

  /** What was not synced is gone, or has left zeros. */
  private void cutPower(byte[] mirror) throws IOException {
    for (long number : LogFiles.numbers(afterCut)) {
      Files.delete(LogFiles.path(afterCut, number));
    }
    for (Map.Entry<Long, byte[]> log : logs(live).entrySet()) {
      byte[] left = Arrays.copyOf(log.getValue(), synced.getOrDefault(log.getKey(), 0));
      int length = random.nextInt(left.length, log.getValue().length + 1);
      Files.write(LogFiles.path(afterCut, log.getKey()), Arrays.copyOf(left, length));
    }
    Files.write(afterCut.resolve(LogMirror.FILE), mirror);
  }

  private byte[] mirror() throws IOException {
    return Files.readAllBytes(live.resolve(LogMirror.FILE));
  }

  private void assertRestores(Map<Long, byte[]> acknowledged) throws IOException {
    LogMirror.restore(afterCut, false);
    Map<Long, byte[]> found = logs(afterCut);
    acknowledged.forEach(
        (number, bytes) ->
            assertThat(Arrays.copyOf(found.get(number), bytes.length)).isEqualTo(bytes));
    assertThat(LogMirror.isAheadOfLog(afterCut)).isFalse();
  }

  @Test
  void restoresAllThatWasAcknowledgedWheneverThePowerFails() throws IOException {
    try (LogMirror mirror = new LogMirror(live, this)) {
      for (int step = 1; step <= 400; step++) {
        if (step % 150 == 0) {
          append(10);
          newest++;
        } else if (step % 150 == 3) {
          Files.deleteIfExists(LogFiles.path(live, newest - 1));
        }
        Map<Long, byte[]> earlier = step % 150 == 0 ? Map.of() : logs(live);
        byte[] torn = mirror();
        append(step % 140 == 0 ? 40_000 : 1 + random.nextInt(6000));
        mirror.sync();

        byte[] whole = mirror();
        cutPower(whole);
        assertRestores(logs(live));

        // A cut during the sync leaves only some of the sectors that it wrote.
        for (int sector = 0; sector < whole.length; sector += 512) {
          if (random.nextBoolean()) {
            System.arraycopy(whole, sector, torn, sector, 512);
          }
        }
        cutPower(torn);
        assertRestores(earlier);
      }
      assertThat(LogMirror.isAheadOfLog(live)).isFalse();
    }
    assertThat(syncs).isBetween(6, 15);
  }

  @Test
  void leavesNoGapAfterASyncThatRanOutOfMemory() throws IOException {
    try (LogMirror mirror = new LogMirror(live, this)) {
      append(100);
      mirror.sync();
      append(40_000);
      outOfMemory = true;
      assertThatThrownBy(mirror::sync).isInstanceOf(OutOfMemoryError.class);
      outOfMemory = false;
      append(100);
      mirror.sync();
    }
    cutPower(mirror());
    assertRestores(logs(live));
  }

  @Test
  void findsDamageBeforeItsEnd() throws IOException {
    try (LogMirror mirror = new LogMirror(live, this)) {
      for (int i = 0; i < 3; i++) {
        append(100);
        mirror.sync();
      }
    }
    byte[] damaged = mirror();
    damaged[50] ^= 1;
    Files.write(live.resolve(LogMirror.FILE), damaged);
    Files.write(LogFiles.path(live, newest), new byte[100]);

    assertThatThrownBy(() -> LogMirror.restore(live, false)).hasMessageContaining("has lost");
  }

  @Test
  void refusesALogThatHasLostWhatWasSynced() throws IOException {
    try (LogMirror mirror = new LogMirror(live, this)) {
      for (int i = 0; i < 2; i++) {
        append(100);
        mirror.sync();
      }
    }
    Path log = Files.write(LogFiles.path(live, newest), new byte[99]);

    assertThatThrownBy(() -> LogMirror.restore(live, false))
        .hasMessageContaining("000004.log has lost changes that were acknowledged");
    LogMirror.restore(live, true);
    assertThat(log).hasSize(99);
  }
}
