package dev.pannier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.time.Clock;
import org.junit.jupiter.api.Test;

class PannierContextTest {
  private final ObjectSerializer java = Pannier.builder().format("java").build();

  @Test
  void findsSerializersByName() {
    PannierContext.Builder builder =
        PannierContext.builder().serializer("a", Pannier.builder().build()).serializer("b", java);
    assertThatIllegalStateException()
        .isThrownBy(builder::build)
        .withMessage("Pass one of the names [a, b] to defaultSerializer(...)");
    assertThatIllegalArgumentException().isThrownBy(() -> builder.serializer("a ", java));

    PannierContext context = builder.defaultSerializer("b").build();
    assertThat(context.serializerNames()).containsExactly("a", "b");
    assertThat(context.defaultSerializer()).isSameAs(context.serializer("b"));
    assertThat(context.defaultSerializer().serialize(1)).isEqualTo(java.serialize(1));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> context.serializer("c"))
        .withMessage("The context has no serializer \"c\". It has [a, b]");
  }

  @Test
  void findsServicesByTypeAndNameAndThenAsksTheLookup() {
    PannierContext context =
        PannierContext.builder()
            .service(Clock.class, Clock.systemUTC())
            .service("first", "one")
            .service("second", "two")
            .service("count", 3)
            .serviceLookup((type, name) -> type == Long.class ? (name == null ? 4L : 5L) : null)
            .build();
    assertThat(context.service(Clock.class)).isSameAs(Clock.systemUTC());
    assertThat(context.service("second", String.class)).isEqualTo("two");
    assertThat(context.service(Number.class)).isEqualTo(3);
    assertThat(context.service(Long.class)).isEqualTo(4L);
    assertThat(context.service("any", Long.class)).isEqualTo(5L);
    assertThat(context.findService(Runnable.class)).isEmpty();
    assertThatIllegalStateException()
        .isThrownBy(() -> context.service(String.class))
        .withMessageEndingWith("Ask for one by name");
    assertThatIllegalStateException()
        .isThrownBy(() -> context.service("count", String.class))
        .withMessage("The service is a java.lang.Integer, not a java.lang.String");
    assertThatIllegalStateException().isThrownBy(context::defaultSerializer);
  }
}
