package dev.pannier;

/**
 * A value that must reconnect to its application after it is read.
 *
 * <p>Only the root of a message is called, once the whole graph is in place. It passes on to its
 * parts whatever they need.
 */
public interface PostInitializable {

  /** Restores what was not stored. An exception thrown here fails the read. */
  void postInitialize(PannierContext context);
}
