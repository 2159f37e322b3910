package dev.pannier.rocksdb.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/**
 * Notes which files the log has, since RocksDB opens without one and says nothing. Its own tracking
 * does not cover the newest file.
 *
 * <p>The roster has one number a line. RocksDB deletes a file only after recording that it no
 * longer needs it, so one that is listed, gone and still needed was deleted by someone else. That
 * holds however old the roster is, so it is never synced, and one that is lost or torn is empty.
 */
final class LogRoster {
  static final String FILE = "pannier-logs";

  private final Path directory;
  private final RocksDB db;
  private final boolean sync;
  private long generation = -1;
  private List<Long> noted = List.of();

  LogRoster(Path directory, RocksDB db, boolean sync) {
    this.directory = directory;
    this.db = db;
    this.sync = sync;
  }

  /** Notes every file that has been written to. It touches the disk only if there is a new one. */
  synchronized void update() throws RocksDBException {
    long present = LogFiles.generation(db);
    if (present == generation) {
      return;
    }
    long oldest = LogFiles.oldestNeeded(db);
    try {
      List<Long> logs =
          LogFiles.numbers(directory).stream().filter(n -> n >= oldest).sorted().toList();
      if (!logs.equals(noted)) {
        write(logs);
      }
      generation = present;
    } catch (IOException e) {
      // No change depends on the roster, so none fails for it. The next call tries again.
    }
  }

  private void write(List<Long> logs) throws IOException {
    if (sync && !noted.containsAll(logs)) {
      Directory.sync(directory); // A power cut must not keep the roster and lose a name in it.
    }
    Path temporary = directory.resolve(FILE + ".new");
    String text = logs.stream().map(number -> number + "\n").collect(joining());
    Directory.write(temporary, text.getBytes(ISO_8859_1), false);
    Files.move(temporary, directory.resolve(FILE), ATOMIC_MOVE);
    noted = logs;
  }

  /** Returns the noted files that are gone, whether or not they are still needed. */
  static List<Long> absent(Path directory) throws IOException {
    Path file = directory.resolve(FILE);
    String text = Files.exists(file) ? Files.readString(file, ISO_8859_1) : "";
    if (!text.matches("(\\d{1,18}\n)+")) {
      return List.of();
    }
    List<Long> present = LogFiles.numbers(directory);
    return text.lines().map(Long::valueOf).filter(number -> !present.contains(number)).toList();
  }
}
