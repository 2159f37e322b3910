/** The {@code "kryo"} format. Start at {@link dev.pannier.kryo.KryoFormat}. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("requires-transitive-automatic") // Kryo has a stable name but no descriptor.
module dev.pannier.kryo {
  requires transitive com.esotericsoftware.kryo;
  requires transitive dev.pannier;
  requires jdk.unsupported;
  requires org.objenesis;
  requires static org.jspecify;

  exports dev.pannier.kryo;

  provides dev.pannier.spi.FormatProvider with
      dev.pannier.kryo.internal.KryoFormatProvider;
}
