package dev.pannier.storage.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pannier.ObjectSerializer;
import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.QueueOptions;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StoreOptions;
import dev.pannier.storage.testkit.Fixture.Order;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

abstract class SharingTests {
  private final Fixture fixture;

  SharingTests(Fixture fixture) {
    this.fixture = fixture;
  }

  /** An application with its own copy of {@link Parcel}. */
  private static final class Application extends ClassLoader {
    final Class<Object> parcel;

    @SuppressWarnings("unchecked")
    Application() throws IOException {
      super(SharingTests.class.getClassLoader());
      try (InputStream in = Parcel.class.getResourceAsStream("Parcel.class")) {
        byte[] code = in.readAllBytes();
        parcel = (Class<Object>) defineClass(Parcel.class.getName(), code, 0, code.length);
      }
    }

    Object parcel(String label) throws ReflectiveOperationException {
      var constructor = parcel.getDeclaredConstructor(String.class);
      constructor.setAccessible(true);
      return constructor.newInstance(label);
    }

    Storage view(Storage shared, String format) {
      return shared.withSerializer(
          Fixture.builder().classLoader(this).format(format).alsoRead("java").build());
    }
  }

  @Test
  void joinsApplicationsWithTheirOwnLoadersAndFormats() throws Exception {
    Application first = new Application();
    Application second = new Application();
    ObjectQueue<Object> ofFirst = first.view(fixture.storage, "java").queue("q", first.parcel);
    ObjectQueue<Object> ofSecond =
        second.view(fixture.storage, "pannier").queue("q", second.parcel);

    ofFirst.put(first.parcel("there"));
    assertThat(ofSecond.poll()).contains(second.parcel("there"));
    ofSecond.put(second.parcel("back"));
    assertThat(ofFirst.poll()).contains(first.parcel("back"));
  }

  @Test
  void letsAStoreOrQueueHaveItsOwnSerializer() {
    byte[] expected = Fixture.JAVA.serialize("x");
    ObjectQueue<String> queue =
        fixture.storage.queue("q", String.class, QueueOptions.defaults().serializer(Fixture.JAVA));
    ObjectStore<String> store =
        fixture.storage.store("s", String.class, StoreOptions.defaults().serializer(Fixture.JAVA));
    queue.put("x");
    store.put("k", "x");
    assertThat(queue.messages().findFirst().orElseThrow().bytes()).isEqualTo(expected);
    assertThat(store.getBytes("k").orElseThrow()).isEqualTo(expected);
    assertThat(queue.poll()).contains("x");
  }

  @Test
  void readsEveryEntryAfterTheFormatHasChanged() {
    ObjectSerializer before = Fixture.builder().format("java").compression("gzip").build();
    ObjectSerializer after = Fixture.builder().compression("deflate").alsoRead("java").build();
    fixture.storage.withSerializer(before).store("s", Order.class).put("k", new Order("k", 1));

    assertThat(fixture.storage.withSerializer(after).store("s", Order.class).get("k"))
        .contains(new Order("k", 1));
    assertThat(fixture.events).containsExactly("format k java");
  }

  @Test
  void pinsNoLoaderOfAnApplicationThatHasGone() throws Exception {
    WeakReference<ClassLoader> loader = useAndForget();
    // The JIT holds on to the class of a method for as long as it compiles it.
    Fixture.patiently()
        .until(
            () -> {
              System.gc();
              return loader.refersTo(null);
            });
  }

  private WeakReference<ClassLoader> useAndForget() throws Exception {
    Application application = new Application();
    Storage view = application.view(fixture.storage, "pannier");
    view.store("s", application.parcel).put("k", application.parcel("kept"));
    ObjectQueue<Object> queue = view.queue("q", application.parcel);
    queue.putAll(List.of(application.parcel("fails"), application.parcel("passes")));
    RetryTests.failOnce(queue);
    assertThat(queue.poll()).isPresent();
    assertThat(queue.poll(Duration.ofMillis(1))).isEmpty();
    return new WeakReference<>(application);
  }
}
