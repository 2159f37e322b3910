package dev.pannier.spring.internal;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.PannierContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.NoUniqueBeanDefinitionException;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.AnnotationConfigUtils;

/**
 * Joins an application's serializers, from XML, properties and its own beans, into one context.
 *
 * <p>The context is made first, from {@link Declarations} alone, and a declared serializer's bean
 * is taken from it. The application's own serializer beans are looked up only when they are used,
 * so they may depend on the context or wrap a declared serializer without a cycle.
 */
public final class Wiring implements BeanFactoryPostProcessor {
  /** The name of the serializer that Boot's top-level properties describe. */
  public static final String BOOT_SERIALIZER = "pannierSerializer";

  static final String CONTEXT = "pannierContext";

  private static final String SELF = Wiring.class.getName();
  private static final String REQUESTED_DEFAULT = "defaultSerializer";

  private record Plan(
      ConfigurableListableBeanFactory beans, List<String> names, String defaultName) {}

  private @Nullable Plan plan;

  /** Adds the context's bean, unless it is there. */
  public static void register(BeanDefinitionRegistry registry) {
    if (!registry.containsBeanDefinition(SELF)) {
      RootBeanDefinition self = new RootBeanDefinition(Wiring.class);
      self.setRole(BeanDefinition.ROLE_INFRASTRUCTURE);
      registry.registerBeanDefinition(SELF, self);
      RootBeanDefinition context = madeBy(SELF, "createContext", PannierContext.class);
      // A wrong setting must stop the start, even where beans are lazy.
      context.setLazyInit(false);
      registry.registerBeanDefinition(CONTEXT, context);
    }
  }

  /** Returns the bean of a serializer that some {@link Declarations} describe. */
  public static RootBeanDefinition declaredSerializer(String name) {
    RootBeanDefinition serializer = madeBy(CONTEXT, "serializer", ObjectSerializer.class);
    serializer.getConstructorArgumentValues().addIndexedArgumentValue(0, name);
    return serializer;
  }

  /** Asks for a bean to be the default, and returns the one that was asked for before, if any. */
  public static @Nullable Object requestDefault(BeanDefinitionRegistry registry, String name) {
    BeanDefinition self = registry.getBeanDefinition(SELF);
    Object earlier = self.getAttribute(REQUESTED_DEFAULT);
    self.setAttribute(REQUESTED_DEFAULT, name);
    return earlier;
  }

  @Override
  public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
    Object requested = beans.getBeanDefinition(SELF).getAttribute(REQUESTED_DEFAULT);
    SerializerBeans serializers = new SerializerBeans(beans);
    String defaultName =
        serializers.chooseDefault(
            requested instanceof String name ? beans.resolveEmbeddedValue(name) : null);
    serializers.qualify(defaultName);
    plan = new Plan(beans, serializers.names(), defaultName);
    beans.addBeanPostProcessor(new ContextBinder(beans));
    if (beans.containsBean(AnnotationConfigUtils.AUTOWIRED_ANNOTATION_PROCESSOR_BEAN_NAME)) {
      beans.addBeanPostProcessor(new InjectionCheck(beans));
    }
  }

  /** Makes the context's bean. */
  public PannierContext createContext() {
    Plan plan = Objects.requireNonNull(this.plan);
    ConfigurableListableBeanFactory beans = plan.beans();
    Pannier.Builder start = Pannier.builder();
    // The threads of shared pools have a context loader that cannot see into a Boot jar or a war.
    ClassLoader loader = beans.getBeanClassLoader();
    if (loader != null) {
      start.classLoader(loader);
    }
    Map<String, ObjectSerializer> declared = new LinkedHashMap<>();
    for (Declarations declarations :
        beans.getBeansOfType(Declarations.class, true, false).values()) {
      declared.putAll(declarations.build(start));
    }
    PannierContext.Builder context = PannierContext.builder();
    for (String name : plan.names()) {
      ObjectSerializer serializer = isDeclared(beans, name) ? declared.get(name) : null;
      context.serializer(name, serializer != null ? serializer : new BeanSerializer(beans, name));
    }
    return context
        .defaultSerializer(plan.defaultName())
        .serviceLookup((type, name) -> findBean(beans, type, name))
        .build();
  }

  /** A later definition may have taken a declared serializer's name. */
  private static boolean isDeclared(ConfigurableListableBeanFactory beans, String name) {
    return beans.containsBeanDefinition(name)
        && CONTEXT.equals(beans.getBeanDefinition(name).getFactoryBeanName());
  }

  private static @Nullable Object findBean(
      ConfigurableListableBeanFactory beans, Class<?> type, @Nullable String name) {
    if (name != null) {
      return beans.containsBean(name) ? beans.getBean(name) : null;
    }
    try {
      return beans.getBeanProvider(type).getIfAvailable();
    } catch (NoUniqueBeanDefinitionException e) {
      throw new IllegalStateException(e.getMessage() + ". Ask for one by name", e);
    }
  }

  private static RootBeanDefinition madeBy(String factory, String method, Class<?> type) {
    RootBeanDefinition definition = new RootBeanDefinition();
    definition.setFactoryBeanName(factory);
    definition.setFactoryMethodName(method);
    definition.setTargetType(type);
    return definition;
  }
}
