/** Adds the compressions {@code "lz4"} and {@code "zstd"}. It has no API of its own. */
@org.jspecify.annotations.NullMarked
module dev.pannier.compression {
  requires com.github.luben.zstd_jni;
  requires dev.pannier;
  requires org.lz4.java;
  requires static org.jspecify;

  provides dev.pannier.spi.Compression with
      dev.pannier.compression.Lz4,
      dev.pannier.compression.Zstandard;
}
