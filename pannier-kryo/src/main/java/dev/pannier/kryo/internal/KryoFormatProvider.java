package dev.pannier.kryo.internal;

import dev.pannier.kryo.internal.format.FormatKryo;
import dev.pannier.spi.Format;
import dev.pannier.spi.FormatProvider;
import java.util.List;

/** Makes {@code format("kryo")} work when this module is present. */
public final class KryoFormatProvider implements FormatProvider {
  public static final String NAME = "kryo";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Format create() {
    return new PooledFormat(NAME, () -> new FormatKryo(List.of(), /* oneAllowList= */ true));
  }
}
