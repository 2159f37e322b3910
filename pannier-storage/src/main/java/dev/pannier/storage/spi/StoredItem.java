package dev.pannier.storage.spi;

/**
 * A message of a {@link ByteQueue}.
 *
 * @param id rises in the order of adding, and is not used again for the queue's name, even after a
 *     clear or a drop, while a storage may still hold the message
 * @param addedAt when it was added
 * @param status the state of its delivery
 * @param body the bytes, as they were found
 * @param damaged whether the backend knows that these are not the bytes that it was given
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy would double the cost.
public record StoredItem(long id, long addedAt, Status status, byte[] body, boolean damaged) {}
