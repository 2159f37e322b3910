package dev.pannier.storage.spi;

/**
 * An entry of a {@link ByteStore}.
 *
 * @param value the bytes, as they were found
 * @param version never {@link ByteStore#ABSENT}, and never used again for this key, even after the
 *     entry has been removed
 * @param expiresAt when the entry expires, or {@link Backend#NEVER}
 * @param damaged whether the backend knows that these are not the bytes that it was given
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy would double the cost.
public record StoredEntry(byte[] value, long version, long expiresAt, boolean damaged) {}
