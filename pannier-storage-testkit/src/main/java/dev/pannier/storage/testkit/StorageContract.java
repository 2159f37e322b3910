package dev.pannier.storage.testkit;

import dev.pannier.ObjectSerializer;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageOptions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Timeout;

/**
 * The behaviour that is the same on every backend, as JUnit tests.
 *
 * <pre>{@code
 * class MyStorageTest extends StorageContract {
 *   protected Storage open(ObjectSerializer serializer, StorageOptions options) {
 *     return Storage.on(new MyBackend(options.clock()), serializer, options);
 *   }
 * }
 * }</pre>
 */
@Timeout(300)
public abstract class StorageContract {
  private final Fixture fixture = new Fixture();

  /**
   * Returns a storage that has no stores or queues, and takes its time from the options' clock. It
   * is called once for each test, which closes the result.
   */
  protected abstract Storage open(ObjectSerializer serializer, StorageOptions options);

  @BeforeEach
  final void openStorage() {
    fixture.storage =
        open(Fixture.NATIVE, StorageOptions.defaults().clock(fixture.clock).listener(fixture));
  }

  @AfterEach
  final void closeStorage() {
    fixture.close();
  }

  @Nested
  final class Stores extends StoreTests {
    Stores() {
      super(fixture);
    }
  }

  @Nested
  final class Queues extends QueueTests {
    Queues() {
      super(fixture);
    }
  }

  @Nested
  final class Retries extends RetryTests {
    Retries() {
      super(fixture);
    }
  }

  @Nested
  final class Sharing extends SharingTests {
    Sharing() {
      super(fixture);
    }
  }

  @Nested
  final class Rewriting extends RewriteTests {
    Rewriting() {
      super(fixture);
    }
  }

  @Nested
  final class Closing extends CloseTests {
    Closing() {
      super(fixture);
    }
  }
}
