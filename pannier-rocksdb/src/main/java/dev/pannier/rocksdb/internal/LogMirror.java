package dev.pannier.rocksdb.internal;

import static java.nio.file.StandardOpenOption.WRITE;

import dev.pannier.storage.StorageException;
import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.CRC32C;

/**
 * Makes the end of RocksDB's log durable by copying it into a file of fixed size.
 *
 * <p>Syncing a file that has grown must write its length too, which on ext4 takes half as long
 * again as syncing one that was overwritten. RocksDB can reuse its logs for that reason, but not in
 * the recovery mode that tells damage from a log's end. So the log is left as it is, and each byte
 * that has been acknowledged is synced either there or here. The mirror starts over only after the
 * log has been synced. After a power cut, {@link #restore} gives the log its end back before
 * RocksDB reads it.
 *
 * <pre>
 *   file     salt (8) | piece | piece | ... | zeros, or what is left of older pieces
 *   piece    CRC32C of the salt and the rest (4) | log's number (8) | offset (8) | length (4) | bytes
 * </pre>
 *
 * <p>A log only grows and its number is never used again, so restoring an older piece changes
 * nothing. The salt keeps a value inside one from passing for a piece. One thread syncs at a time.
 */
final class LogMirror implements Closeable {
  static final String FILE = "pannier-mirror";

  private static final int SIZE = 256 << 10;
  private static final int PAGE = 4096;
  private static final int HEAD = 2 * Integer.BYTES + 2 * Long.BYTES;

  /** Beyond this, writing the bytes twice costs more than syncing the log. */
  private static final int MAX_PIECE = 32 << 10;

  private final Path directory;
  private final Log log;
  private final RandomAccessFile file;

  /** The one way to sync without the file's times that an interrupt does not close. */
  private final AsynchronousFileChannel syncing;

  private final byte[] salt = Keys.value(ThreadLocalRandom.current().nextLong());
  private final byte[] piece = new byte[HEAD + MAX_PIECE];
  private int position;
  private long generation;
  private long logNumber;
  private long durableLength;

  /**
   * False after a sync that ended half-way, as for lack of memory: its place in the log is lost.
   */
  private boolean inStep;

  /**
   * The log, from {@link #durableLength} on. It is kept open and read to its end, because asking
   * for its length, as opening does, makes Linux keep finer file times, which a sync may write.
   */
  private InputStream unsynced = InputStream.nullInputStream();

  /** The writer of the log. */
  interface Log {
    /** Returns a number that changes before anything is written to another file. */
    long generation() throws IOException;

    /** Syncs every file of the log, and their names. */
    void sync() throws IOException;
  }

  @SuppressWarnings("ArrayRecordComponent")
  private record Piece(Path log, long offset, byte[] bytes) {}

  /** Replaces an earlier mirror, whose log must have been recovered. */
  LogMirror(Path directory, Log log) throws IOException {
    this.directory = directory;
    this.log = log;
    Path path = directory.resolve(FILE);
    Files.deleteIfExists(path);
    file = new RandomAccessFile(path.toFile(), "rw");
    try {
      // By pages, or Linux would cache the file in larger units, and each sync would cost more.
      for (int i = 0; i < SIZE / PAGE; i++) {
        file.write(i == 0 ? Arrays.copyOf(salt, PAGE) : new byte[PAGE]);
      }
      file.getFD().sync();
      Directory.sync(directory);
      syncing = AsynchronousFileChannel.open(path, WRITE);
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  /** Returns once all that the log held at the call survives a power cut. */
  void sync() throws IOException {
    long present = log.generation();
    int room = Math.max(0, Math.min(MAX_PIECE, SIZE - position - HEAD));
    boolean continues = inStep && present == generation;
    inStep = false;
    int length = continues ? unsynced.readNBytes(piece, HEAD, room) : 0;
    if (length > 0 && length < room) {
      ByteBuffer.wrap(piece).putInt(0).putLong(logNumber).putLong(durableLength).putInt(length);
      ByteBuffer.wrap(piece).putInt(checksum(salt, piece, 0, length));
      file.write(piece, 0, HEAD + length);
      syncing.force(false);
      position += HEAD + length;
      durableLength += length;
    } else {
      startOver(present);
    }
    inStep = true;
  }

  private void startOver(long present) throws IOException {
    unsynced.close();
    // If the log moves on during this, the generation tells the next call.
    generation = present;
    try {
      logNumber = LogFiles.numbers(directory).stream().max(Long::compare).orElse(0L);
      File newest = LogFiles.path(directory, logNumber).toFile();
      unsynced = new FileInputStream(newest);
      durableLength = unsynced.skip(newest.length());
    } catch (IOException e) {
      // It has just become a table, or no descriptor is free. The next call starts over too.
      unsynced.close();
      unsynced = InputStream.nullInputStream();
    }
    log.sync();
    position = salt.length;
    file.seek(position);
  }

  @Override
  public void close() throws IOException {
    try (file;
        syncing) {
      unsynced.close();
    }
  }

  /** Deletes the mirror, once the log has become a table. */
  static void delete(Path directory) throws IOException {
    Files.deleteIfExists(directory.resolve(FILE));
  }

  /**
   * Writes into the log what only the mirror has. It writes nothing after a mere kill, or beside a
   * running writer.
   */
  static void restore(Path directory, boolean salvage) throws IOException {
    for (Piece lost : lostPieces(directory)) {
      try (RandomAccessFile out = new RandomAccessFile(lost.log.toFile(), "rw")) {
        if (lost.offset <= out.length()) {
          out.seek(lost.offset);
          out.write(lost.bytes);
        } else if (!salvage) {
          throw new StorageException(
              lost.log + " has lost changes that were acknowledged" + Database.SALVAGE_ADVICE);
        }
      }
    }
  }

  /** Returns whether the log lacks something that the mirror has. */
  static boolean isAheadOfLog(Path directory) throws IOException {
    return !lostPieces(directory).isEmpty();
  }

  private static List<Piece> lostPieces(Path directory) throws IOException {
    List<Piece> lost = new ArrayList<>();
    for (Piece piece : pieces(directory)) {
      try (RandomAccessFile in = new RandomAccessFile(piece.log.toFile(), "r")) {
        byte[] found = new byte[piece.bytes.length];
        in.seek(piece.offset);
        if (in.read(found) != found.length || !Arrays.equals(found, piece.bytes)) {
          lost.add(piece);
        }
      } catch (FileNotFoundException e) {
        if (!Files.notExists(piece.log)) {
          throw e;
        }
      }
    }
    return lost;
  }

  /**
   * Returns the whole pieces. One that a power cut tore was never acknowledged. It looks on past
   * that, so that a damaged one shows as a gap.
   */
  private static List<Piece> pieces(Path directory) throws IOException {
    byte[] all;
    try {
      all = Files.readAllBytes(directory.resolve(FILE));
    } catch (NoSuchFileException e) {
      return List.of();
    }
    byte[] salt = Arrays.copyOf(all, Long.BYTES);
    List<Piece> pieces = new ArrayList<>();
    ByteBuffer in = ByteBuffer.wrap(all);
    for (int at = salt.length; all.length - at > HEAD; ) {
      int length = in.getInt(at + HEAD - Integer.BYTES);
      if (length > 0
          && length <= Math.min(MAX_PIECE, all.length - at - HEAD)
          && in.position(at).getInt() == checksum(salt, all, at, length)) {
        byte[] bytes = Arrays.copyOfRange(all, at + HEAD, at + HEAD + length);
        pieces.add(new Piece(LogFiles.path(directory, in.getLong()), in.getLong(), bytes));
        at += HEAD + length;
      } else {
        at++;
      }
    }
    return pieces;
  }

  private static int checksum(byte[] salt, byte[] bytes, int start, int length) {
    CRC32C crc = new CRC32C();
    crc.update(salt);
    crc.update(bytes, start + Integer.BYTES, HEAD - Integer.BYTES + length);
    return (int) crc.getValue();
  }
}
