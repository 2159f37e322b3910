package dev.pannier.internal.engine.graph;

import dev.pannier.internal.engine.schema.Definition;
import dev.pannier.internal.engine.schema.Definitions;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The ready bytes that introduce a type to a message. It is a record because the JIT treats the
 * fields of a constant record as constants too.
 *
 * @param serial tells this type from all others in the process
 */
@SuppressWarnings("ArrayRecordComponent")
public record TypeTag(long serial, byte[] bytes) {
  private static final AtomicLong SERIALS = new AtomicLong();

  public static TypeTag of(Definition definition) {
    return new TypeTag(SERIALS.incrementAndGet(), Definitions.encode(definition));
  }

  /** See {@link TypeWriter#TypeWriter(boolean, long)}. Built-in types have the lower half. */
  public long bit() {
    return 1L << (Integer.SIZE + serial % Integer.SIZE);
  }

  public static TypeTag ofConstant(String name) {
    return new TypeTag(SERIALS.incrementAndGet(), Definitions.encodeName(name));
  }
}
