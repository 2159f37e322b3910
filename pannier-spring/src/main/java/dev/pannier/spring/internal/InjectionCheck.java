package dev.pannier.spring.internal;

import dev.pannier.ObjectSerializer;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.config.DependencyDescriptor;
import org.springframework.beans.factory.config.InstantiationAwareBeanPostProcessor;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.core.MethodParameter;
import org.springframework.util.ReflectionUtils;

/** Refuses a wrong name in an injection just before Spring would, but with the valid names. */
final class InjectionCheck implements InstantiationAwareBeanPostProcessor {
  private final ConfigurableListableBeanFactory beans;

  InjectionCheck(ConfigurableListableBeanFactory beans) {
    this.beans = beans;
  }

  @Override
  public @Nullable Object postProcessBeforeInstantiation(Class<?> type, String name) {
    Method factoryMethod =
        beans.containsBeanDefinition(name)
                && beans.getMergedBeanDefinition(name) instanceof RootBeanDefinition definition
            ? definition.getResolvedFactoryMethod()
            : null;
    if (factoryMethod != null) {
      checkParameters(factoryMethod);
    } else {
      Constructor<?>[] constructors = type.getDeclaredConstructors();
      for (Constructor<?> constructor : constructors) {
        if (constructors.length == 1 || mustBeInjected(constructor)) {
          checkParameters(constructor);
        }
      }
    }
    ReflectionUtils.doWithFields(type, this::checkField, InjectionCheck::mustBeInjected);
    ReflectionUtils.doWithMethods(type, this::checkParameters, InjectionCheck::mustBeInjected);
    return null;
  }

  private void checkField(Field field) {
    if (field.getType() == ObjectSerializer.class) {
      check(new DependencyDescriptor(field, true));
    }
  }

  private void checkParameters(Executable executable) {
    Class<?>[] types = executable.getParameterTypes();
    for (int i = 0; i < types.length; i++) {
      if (types[i] == ObjectSerializer.class) {
        check(new DependencyDescriptor(MethodParameter.forExecutable(executable, i), true));
      }
    }
  }

  private void check(DependencyDescriptor point) {
    Named named = point.getAnnotation(Named.class);
    Qualifier qualifier = point.getAnnotation(Qualifier.class);
    Autowired autowired = point.getAnnotation(Autowired.class);
    String wanted = named != null ? named.value() : qualifier != null ? qualifier.value() : "";
    if (wanted.isEmpty()
        || (beans.containsBean(wanted) && beans.isTypeMatch(wanted, ObjectSerializer.class))
        || !point.isRequired()
        || (autowired != null && !autowired.required())) {
      return;
    }
    List<String> names = new SerializerBeans(beans).names();
    if (names.stream().noneMatch(name -> beans.isAutowireCandidate(name, point))) {
      throw new IllegalStateException(
          "%s asks for the serializer \"%s\", which does not exist. The serializers are %s"
              .formatted(point.getMember().getDeclaringClass().getName(), wanted, names));
    }
  }

  private static boolean mustBeInjected(AnnotatedElement member) {
    Autowired autowired = member.getAnnotation(Autowired.class);
    return autowired != null ? autowired.required() : member.isAnnotationPresent(Inject.class);
  }
}
