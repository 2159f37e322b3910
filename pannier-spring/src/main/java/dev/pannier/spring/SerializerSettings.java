package dev.pannier.spring;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The settings of one serializer, as XML attributes or Boot properties give them. One that is null
 * or blank is not set. An element of a list may hold several values, between commas or white space.
 */
public class SerializerSettings {

  /** Format to write: pannier, java, or one on the class path, such as kryo. */
  private @Nullable String format;

  /** Further formats to read, such as the one that was written before a switch. */
  private List<String> alsoRead = List.of();

  /** Compression to write: none, deflate or gzip; with pannier-compression, lz4 or zstd. */
  private @Nullable String compression;

  /** Level of the compression, from 1, the fastest. By default its usual level. */
  private @Nullable Integer compressionLevel;

  /** Whether to add a CRC32C to each message. */
  private @Nullable Boolean checksum;

  /** Classes that may be written and read: a.B, a.* or a.**, or one of these after ! to deny it. */
  private List<String> allow = List.of();

  /** Largest message before compression, such as 16MB. */
  private @Nullable String maxMessageSize;

  /** Deepest nesting, in levels. */
  private @Nullable Integer maxDepth;

  /** Most memory that one read may allocate, such as 512MB. By default half the heap. */
  private @Nullable String maxAllocation;

  /** Most work that one message may cause in hash collections, in elements visited. */
  private @Nullable Long maxHashWork;

  /** Most readers that one read may generate for classes that have changed. */
  private @Nullable Integer maxNewReaders;

  public @Nullable String getFormat() {
    return format;
  }

  public void setFormat(@Nullable String format) {
    this.format = format;
  }

  public List<String> getAlsoRead() {
    return alsoRead;
  }

  public void setAlsoRead(List<String> alsoRead) {
    this.alsoRead = alsoRead;
  }

  public @Nullable String getCompression() {
    return compression;
  }

  public void setCompression(@Nullable String compression) {
    this.compression = compression;
  }

  public @Nullable Integer getCompressionLevel() {
    return compressionLevel;
  }

  public void setCompressionLevel(@Nullable Integer compressionLevel) {
    this.compressionLevel = compressionLevel;
  }

  public @Nullable Boolean getChecksum() {
    return checksum;
  }

  public void setChecksum(@Nullable Boolean checksum) {
    this.checksum = checksum;
  }

  public List<String> getAllow() {
    return allow;
  }

  public void setAllow(List<String> allow) {
    this.allow = allow;
  }

  public @Nullable String getMaxMessageSize() {
    return maxMessageSize;
  }

  public void setMaxMessageSize(@Nullable String maxMessageSize) {
    this.maxMessageSize = maxMessageSize;
  }

  public @Nullable Integer getMaxDepth() {
    return maxDepth;
  }

  public void setMaxDepth(@Nullable Integer maxDepth) {
    this.maxDepth = maxDepth;
  }

  public @Nullable String getMaxAllocation() {
    return maxAllocation;
  }

  public void setMaxAllocation(@Nullable String maxAllocation) {
    this.maxAllocation = maxAllocation;
  }

  public @Nullable Long getMaxHashWork() {
    return maxHashWork;
  }

  public void setMaxHashWork(@Nullable Long maxHashWork) {
    this.maxHashWork = maxHashWork;
  }

  public @Nullable Integer getMaxNewReaders() {
    return maxNewReaders;
  }

  public void setMaxNewReaders(@Nullable Integer maxNewReaders) {
    this.maxNewReaders = maxNewReaders;
  }
}
