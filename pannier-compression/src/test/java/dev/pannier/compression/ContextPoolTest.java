package dev.pannier.compression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.Closeable;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ContextPoolTest {
  private final AtomicInteger open = new AtomicInteger();
  private final ContextPool<Closeable> pool =
      new ContextPool<>(
          () -> {
            open.incrementAndGet();
            return open::decrementAndGet;
          });

  @Test
  void freesAContextThatFailedOrIsNotKept() {
    assertThat(pool.use(false, context -> open.get())).isOne();
    assertThatThrownBy(() -> pool.use(true, context -> Integer.parseInt("fails")))
        .isInstanceOf(NumberFormatException.class);
    assertThat(open).hasValue(0);
  }

  @Test
  void freesIdleContextsAfterAGarbageCollection() {
    assertThat(pool.use(true, outer -> pool.use(true, inner -> open.get()))).isEqualTo(2);
    await()
        .until(
            () -> {
              System.gc();
              return open.get() == 0;
            });
  }
}
