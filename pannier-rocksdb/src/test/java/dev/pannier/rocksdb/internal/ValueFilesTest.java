package dev.pannier.rocksdb.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ValueFilesTest {
  @Test
  void takesABadSectorForDamageToThatValue(@TempDir Path directory) throws IOException {
    ValueFiles.Pointer pointer = new ValueFiles(directory, false).write(1, new byte[10]);
    InputStream badSector = InputStream.nullInputStream();
    badSector.close();

    assertThat(ValueFiles.matches(pointer, ValueFiles.read(badSector, 10))).isFalse();
  }
}
