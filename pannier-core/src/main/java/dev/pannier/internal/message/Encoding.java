package dev.pannier.internal.message;

import dev.pannier.spi.Compression;
import org.jspecify.annotations.Nullable;

/** How a format's output is wrapped, with the headers made in advance. Immutable. */
final class Encoding {
  final @Nullable Compression compression;
  final int level;
  final boolean checksum;
  final byte[] storedHeader;
  final byte[] compressedHeader;

  Encoding(String format, @Nullable Compression compression, int level, boolean checksum) {
    this.compression = compression;
    this.level = level;
    this.checksum = checksum;
    storedHeader = new Header(format, Header.UNCOMPRESSED, checksum).toBytes();
    compressedHeader =
        compression == null
            ? storedHeader
            : new Header(format, compression.id(), checksum).toBytes();
  }

  boolean isPlain() {
    return compression == null && !checksum;
  }
}
