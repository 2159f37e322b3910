package dev.pannier.storage.internal;

import java.security.AccessController;
import java.security.PrivilegedAction;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** A daemon thread that repeats a task, and holds nothing of the application that started it. */
final class Ticker {
  private final CountDownLatch stopped = new CountDownLatch(1);

  // Up to Java 23, a new thread otherwise keeps the class loaders of all its creator's callers.
  @SuppressWarnings("removal")
  Ticker(String name, Duration period, Runnable task) {
    Runnable loop = () -> repeat(name, period, task);
    PrivilegedAction<Thread> create = () -> new Thread(null, loop, name, 0, false);
    Thread thread = AccessController.doPrivileged(create);
    thread.setContextClassLoader(Ticker.class.getClassLoader());
    thread.setDaemon(true);
    thread.start();
  }

  private void repeat(String name, Duration period, Runnable task) {
    boolean failing = false;
    while (!awaitStop(period)) {
      try {
        task.run();
        failing = false;
      } catch (RuntimeException | OutOfMemoryError e) {
        if (!failing && stopped.getCount() > 0) {
          Listeners.warn("The task " + name + " failed, and will be tried again", e);
        }
        failing = true;
      }
    }
  }

  private boolean awaitStop(Duration period) {
    try {
      return stopped.await(period.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      return false; // Only the storage may end its thread.
    }
  }

  void stop() {
    stopped.countDown();
  }
}
