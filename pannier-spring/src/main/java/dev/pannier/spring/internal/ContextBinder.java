package dev.pannier.spring.internal;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.PannierContext;
import dev.pannier.PostInitializable;
import dev.pannier.spi.Format;
import dev.pannier.spi.FormatContext;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;

/** Gives the application's context to serializer beans that were built without one. */
final class ContextBinder implements BeanPostProcessor {
  private final BeanFactory beans;

  ContextBinder(BeanFactory beans) {
    this.beans = beans;
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (!(bean instanceof ObjectSerializer serializer)) {
      return bean;
    }
    return Variants.settingsOf(serializer)
        .filter(ContextBinder::lacksContext)
        .map(
            builder -> builder.context(beans.getBean(Wiring.CONTEXT, PannierContext.class)).build())
        .orElse(serializer);
  }

  /** A context that was given is always the same one. Otherwise each serializer makes its own. */
  private static boolean lacksContext(Pannier.Builder builder) {
    PannierContext first = contextOf(builder);
    return contextOf(builder) != first;
  }

  private static @Nullable PannierContext contextOf(Pannier.Builder builder) {
    Probe probe = new Probe();
    return builder.copy().format("probe", probe).build().copy(probe).handed;
  }

  /** A serializer shows its context only to what it reads, so this format reads as itself. */
  private static final class Probe implements Format, PostInitializable {
    @Nullable PannierContext handed;

    @Override
    public void write(@Nullable Object value, OutputStream out, FormatContext context) {}

    @Override
    public Object read(InputStream in, FormatContext context) {
      return this;
    }

    @Override
    public void postInitialize(PannierContext context) {
      handed = context;
    }
  }
}
