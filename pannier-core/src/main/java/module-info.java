/** Turns object graphs into bytes and back. Start at {@link dev.pannier.Pannier}. */
@org.jspecify.annotations.NullMarked
module dev.pannier {
  requires jdk.unsupported;
  requires org.objectweb.asm;
  requires static jakarta.inject;
  requires static java.sql;
  requires static org.jspecify;

  exports dev.pannier;
  exports dev.pannier.inspect;
  exports dev.pannier.spi;

  uses dev.pannier.spi.Compression;
  uses dev.pannier.spi.FormatProvider;
}
