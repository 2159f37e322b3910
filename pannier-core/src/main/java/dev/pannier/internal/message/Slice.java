package dev.pannier.internal.message;

/** A part of an array, which must not be changed. */
public final class Slice {
  public final byte[] bytes;
  public final int offset;
  public final int length;

  Slice(byte[] bytes, int offset, int length) {
    this.bytes = bytes;
    this.offset = offset;
    this.length = length;
  }
}
