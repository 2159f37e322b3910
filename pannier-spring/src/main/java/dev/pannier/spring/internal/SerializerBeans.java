package dev.pannier.spring.internal;

import dev.pannier.DefaultObjectSerializer;
import dev.pannier.ObjectSerializer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.beans.factory.support.AutowireCandidateQualifier;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;

/** The beans that are serializers, and the choice of the default among them. Creates none. */
final class SerializerBeans {
  private static final String FORWARDED_DEFAULT = "pannierDefaultSerializer";

  private final ConfigurableListableBeanFactory beans;
  private final List<String> names;

  SerializerBeans(ConfigurableListableBeanFactory beans) {
    this.beans = beans;
    names =
        Arrays.stream(
                BeanFactoryUtils.beanNamesForTypeIncludingAncestors(
                    beans, ObjectSerializer.class, true, false))
            .filter(name -> !ScopedProxyUtils.isScopedTarget(name))
            .filter(name -> !name.equals(FORWARDED_DEFAULT))
            .toList();
  }

  List<String> names() {
    return names;
  }

  String chooseDefault(@Nullable String requested) {
    if (requested != null && !requested.isBlank()) {
      return resolve(requested.strip());
    }
    List<Predicate<String>> preferences =
        List.of(
            this::isQualified, this::isPrimary, this::isOwn, beans::containsLocalBean, n -> true);
    for (Predicate<String> preference : preferences) {
      List<String> found = names.stream().filter(preference).toList();
      if (found.size() == 1) {
        return found.get(0);
      }
      if (found.size() > 1 && !found.contains(Wiring.BOOT_SERIALIZER)) {
        throw new IllegalStateException(
            "Several serializers could be the default: "
                + found
                + ". Name one as the default-serializer");
      }
      if (found.size() > 1) {
        return Wiring.BOOT_SERIALIZER;
      }
    }
    throw new IllegalStateException(
        "There is no serializer. Declare a <pannier:serializer>, or a bean that implements "
            + ObjectSerializer.class.getName());
  }

  /** Has injection find this bean by the qualifier and, unless another is primary, by its type. */
  void qualify(String name) {
    for (String other : names) {
      if (!other.equals(name) && isQualified(other)) {
        throw new IllegalStateException(
            "The default-serializer is \"%s\", but \"%s\" is marked @DefaultObjectSerializer. Keep one"
                .formatted(name, other));
      }
    }
    AbstractBeanDefinition definition = definition(name);
    if (definition == null) {
      // A parent's bean, or an instance that was registered directly, has none here.
      definition =
          new RootBeanDefinition(
              ObjectSerializer.class, () -> beans.getBean(name, ObjectSerializer.class));
      ((BeanDefinitionRegistry) beans).registerBeanDefinition(FORWARDED_DEFAULT, definition);
    }
    definition.addQualifier(new AutowireCandidateQualifier(DefaultObjectSerializer.class));
    if (names.stream().noneMatch(this::isPrimary)) {
      definition.setPrimary(true);
    }
  }

  private String resolve(String requested) {
    for (String name : names) {
      if (name.equals(requested) || Arrays.asList(beans.getAliases(name)).contains(requested)) {
        return name;
      }
    }
    throw new IllegalStateException(
        "The default-serializer \""
            + requested
            + (beans.containsBean(requested)
                ? "\" is not an ObjectSerializer"
                : "\" does not exist")
            + ". The serializers are "
            + names);
  }

  private boolean isQualified(String name) {
    AbstractBeanDefinition definition = definition(name);
    return definition != null
        && (definition.hasQualifier(DefaultObjectSerializer.class.getName())
            || beans.findAnnotationOnBean(name, DefaultObjectSerializer.class, false) != null);
  }

  private boolean isPrimary(String name) {
    AbstractBeanDefinition definition = definition(name);
    return definition != null && definition.isPrimary();
  }

  /** Those from Boot's properties are left out: they give way to the application's. */
  private boolean isOwn(String name) {
    AbstractBeanDefinition definition = definition(name);
    return definition == null ? beans.containsLocalBean(name) : !definition.isFallback();
  }

  private @Nullable AbstractBeanDefinition definition(String name) {
    return beans.containsBeanDefinition(name)
            && beans.getBeanDefinition(name) instanceof AbstractBeanDefinition definition
        ? definition
        : null;
  }
}
