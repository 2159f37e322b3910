package dev.pannier.internal.message;

import dev.pannier.SerializationException;
import dev.pannier.internal.guard.Damage;
import dev.pannier.internal.guard.LimitErrors;
import dev.pannier.spi.Limits;
import java.io.InputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One layer of a message being read: a stream that is refilled a block at a time. A layer remembers
 * its failure, so that the caller hears of it even if a format wraps or swallows it.
 */
abstract class BlockInput extends InputStream {
  private static final byte[] NOTHING = {};

  byte[] bytes = NOTHING;
  int position;
  int end;

  /** Whether no block follows the present one. */
  boolean last;

  private final @Nullable BlockInput below;
  private byte[] gathered = NOTHING;
  private @Nullable Limits limits;
  private long counted;
  private @Nullable SerializationException failure;

  BlockInput(@Nullable BlockInput below) {
    this.below = below;
  }

  /** Replaces the present block, which is used up and not the last. */
  abstract void nextBlock();

  /** Applies the size limit to all that has not been read yet. */
  final void limit(Limits limits) {
    this.limits = limits;
    countBlock();
  }

  final @Nullable SerializationException failure() {
    return failure;
  }

  /** Waits for at least one byte, and returns false if the layer has ended instead. */
  final boolean fill() {
    while (position == end) {
      if (failure != null) {
        throw failure;
      }
      if (last) {
        return false;
      }
      try {
        nextBlock();
        countBlock();
      } catch (SerializationException e) {
        failure = e;
        position = end;
      }
    }
    return true;
  }

  /** Consumes exactly {@code length} bytes. The result is valid until this layer is read again. */
  final Slice take(int length) {
    if (length <= end - position) {
      position += length;
      return new Slice(bytes, position - length, length);
    }
    if (gathered.length < length) {
      gathered = new byte[length];
    }
    for (int done = 0; done < length; ) {
      int count = read(gathered, done, length - done);
      if (count < 0) {
        throw Damage.cut();
      }
      done += count;
    }
    return new Slice(gathered, 0, length);
  }

  /** Consumes a number of {@code width} bytes, the highest first. */
  final int takeNumber(int width) {
    int value = 0;
    for (int i = 0; i < width; i++) {
      if (!fill()) {
        throw Damage.cut();
      }
      value = value << Byte.SIZE | (bytes[position++] & 0xFF);
    }
    return value;
  }

  /** Checks that nothing is left, in this layer or below it. */
  void checkEnded() {
    if (fill()) {
      throw Damage.trailingBytes();
    }
    if (below != null) {
      below.checkEnded();
    }
  }

  @Override
  public final int read() {
    return fill() ? bytes[position++] & 0xFF : -1;
  }

  @Override
  public final int read(byte[] target, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, target.length);
    if (length == 0) {
      return 0;
    }
    if (!fill()) {
      return -1;
    }
    int count = Math.min(length, end - position);
    System.arraycopy(bytes, position, target, offset, count);
    position += count;
    return count;
  }

  @Override
  public int available() {
    return end - position;
  }

  private void countBlock() {
    if (limits != null) {
      counted += end - position;
      LimitErrors.checkMessageSize(counted, limits);
    }
  }
}
