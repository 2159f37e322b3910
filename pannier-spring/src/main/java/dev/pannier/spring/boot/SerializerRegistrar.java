package dev.pannier.spring.boot;

import dev.pannier.spring.internal.Wiring;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotationMetadata;

/** Gives each serializer in the properties a bean of its name. */
final class SerializerRegistrar implements ImportBeanDefinitionRegistrar {
  private final Environment environment;

  SerializerRegistrar(Environment environment) {
    this.environment = environment;
  }

  @Override
  public void registerBeanDefinitions(AnnotationMetadata unused, BeanDefinitionRegistry registry) {
    PannierProperties properties = StrictBinder.bind(environment);
    Wiring.register(registry);
    if (!registry.isBeanNameInUse(Wiring.BOOT_SERIALIZER)) {
      register(registry, Wiring.BOOT_SERIALIZER);
    }
    for (String name : properties.getSerializers().keySet()) {
      if (registry.isBeanNameInUse(name)) {
        throw new IllegalStateException(
            "pannier.serializers." + name + ": Another bean has this name. Rename one of them");
      }
      register(registry, name);
    }
    String requested = properties.getDefaultSerializer();
    if (requested != null && !requested.isBlank()) {
      Wiring.requestDefault(registry, requested);
    }
  }

  private static void register(BeanDefinitionRegistry registry, String name) {
    RootBeanDefinition serializer = Wiring.declaredSerializer(name);
    serializer.setFallback(true);
    registry.registerBeanDefinition(name, serializer);
  }
}
