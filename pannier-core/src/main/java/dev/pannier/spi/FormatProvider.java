package dev.pannier.spi;

/** Makes a {@link Format} available by name, through {@link java.util.ServiceLoader}. */
public interface FormatProvider {

  /** Returns the format's name, in lower case. */
  String name();

  /** Returns the format for one serializer. */
  Format create();
}
