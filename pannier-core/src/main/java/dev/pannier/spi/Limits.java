package dev.pannier.spi;

/**
 * The limits of one serializer. Each is described at the builder method of the same name.
 *
 * @param maxMessageSize bytes in a message, after decompression
 * @param maxDepth levels of nesting
 * @param maxAllocation estimated bytes that one read may allocate
 * @param maxHashWork steps that one message may cost in hash collections
 * @param maxNewReaders readers that one read may generate for changed classes
 */
public record Limits(
    long maxMessageSize, int maxDepth, long maxAllocation, long maxHashWork, int maxNewReaders) {

  /** The limits of a serializer whose builder sets none. */
  public static final Limits DEFAULTS =
      new Limits(256 << 20, 1000, Runtime.getRuntime().maxMemory() / 2, 32_000_000, 256);
}
