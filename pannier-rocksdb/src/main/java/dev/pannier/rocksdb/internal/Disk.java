package dev.pannier.rocksdb.internal;

import dev.pannier.rocksdb.DiskOptions;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The database and the value files of one open directory, and reading across the two. */
final class Disk {
  private static final byte[] TIDY = Keys.of(Keys.SHARED, Keys.TIDY);

  final Database database;
  final ValueFiles files;
  final Sequence sequence;
  final Waste waste;
  final boolean sync;

  /** A row with its value. */
  @SuppressWarnings("ArrayRecordComponent")
  record Loaded(Row row, byte[] value, boolean damaged) {}

  Disk(Directory directory, Database database, DiskOptions options) throws IOException {
    this.database = database;
    this.sync = options.sync();
    this.files = new ValueFiles(directory.values(), sync);
    this.sequence = new Sequence(database);
    this.waste = new Waste(database);
    if (!options.readOnly()) {
      if (options.salvage() || !Arrays.equals(database.get(TIDY), Keys.value(1))) {
        files.deleteAllBut(number -> database.get(Keys.of(Keys.SHARED, Keys.FILE, number)) != null);
      }
      database.putDurably(TIDY, Keys.value(0));
    }
  }

  /**
   * Reads a row and its value, without a lock.
   *
   * @param unknownTime the row's time, if the row itself is damaged
   */
  @Nullable Loaded load(byte[] key, long unknownTime) {
    ValueFiles.Pointer missing = null;
    while (true) {
      byte[] bytes;
      try {
        bytes = database.get(key);
      } catch (Database.DamageException e) {
        return new Loaded(new Row(-1, unknownTime, null, 0), Keys.EMPTY, true);
      }
      if (bytes == null) {
        return null;
      }
      Row row = Row.parse(bytes, bytes.length);
      ValueFiles.Pointer pointer = row.file();
      if (pointer == null) {
        return new Loaded(row, Row.inlineValue(bytes), false);
      }
      if (pointer.equals(missing)) {
        return new Loaded(row, Keys.EMPTY, true);
      }
      byte[] value = files.read(pointer);
      if (value != null) {
        return new Loaded(row, value, !ValueFiles.matches(pointer, value));
      }
      // Most likely the value has just been replaced or removed.
      missing = pointer;
      database.refresh();
    }
  }

  void close() {
    database.close(
        () -> {
          waste.store();
          if (files.isTidy()) {
            files.syncNames();
            database.putDurably(TIDY, Keys.value(1));
          }
        });
  }
}
