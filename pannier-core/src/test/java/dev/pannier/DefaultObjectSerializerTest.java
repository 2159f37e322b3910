package dev.pannier;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.inject.Guice;
import com.google.inject.name.Names;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import org.junit.jupiter.api.Test;

class DefaultObjectSerializerTest {
  static final class Client {
    final ObjectSerializer byConstructor;
    final ObjectSerializer named;

    @Inject @DefaultObjectSerializer ObjectSerializer byField;

    @Inject
    Client(
        @DefaultObjectSerializer ObjectSerializer byConstructor,
        @Named("small") ObjectSerializer named) {
      this.byConstructor = byConstructor;
      this.named = named;
    }
  }

  @Test
  void qualifiesInGuice() {
    // Guice defines its generated classes through Unsafe, of which JDK 25 warns.
    System.setProperty("guice_bytecode_gen_option", "DISABLED");
    ObjectSerializer fast = Pannier.builder().build();
    ObjectSerializer small = Pannier.builder().compression("deflate").build();

    Client client =
        Guice.createInjector(
                binder -> {
                  binder
                      .bind(ObjectSerializer.class)
                      .annotatedWith(DefaultObjectSerializer.class)
                      .toInstance(fast);
                  binder
                      .bind(ObjectSerializer.class)
                      .annotatedWith(Names.named("small"))
                      .toInstance(small);
                })
            .getInstance(Client.class);

    assertThat(client.byConstructor).isSameAs(fast);
    assertThat(client.byField).isSameAs(fast);
    assertThat(client.named).isSameAs(small);
  }
}
