package dev.pannier.spi;

/** A compression, found by name through {@link java.util.ServiceLoader}. */
public interface Compression {

  /** Returns the compression's name, in lower case. */
  String name();
}
