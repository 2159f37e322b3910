package dev.pannier.storage.internal;

import dev.pannier.SerializationException;
import dev.pannier.storage.Location;
import dev.pannier.storage.StorageListener;
import java.lang.System.Logger.Level;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Calls a listener so that its failure cannot disturb a delivery. */
public final class Listeners {
  private final StorageListener listener;

  Listeners(StorageListener listener) {
    this.listener = listener;
  }

  /** Returns the listener of a storage that was given none. */
  public static StorageListener logging() {
    return new StorageListener() {
      @Override
      public void unreadable(Location location, SerializationException failure) {
        warn("Cannot read " + location + ". " + failure.getMessage(), null);
      }

      // Not with the error, since a handler's exception may quote the message.
      @Override
      public void deadLettered(Location location, int attempts, String error) {
        warn("After " + attempts + " attempt(s), " + location + " is a dead letter", null);
      }
    };
  }

  static void warn(String text, @Nullable Throwable failure) {
    System.getLogger("dev.pannier.storage").log(Level.WARNING, text, failure);
  }

  void tell(Consumer<StorageListener> event) {
    try {
      event.accept(listener);
    } catch (RuntimeException e) {
      warn("The storage listener failed", e);
    }
  }
}
