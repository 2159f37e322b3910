package dev.pannier.spring.boot;

import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.springframework.util.ClassUtils;

/**
 * Matches if the properties ask for a feature. Boot's own conditions would silently leave it off
 * for a space after {@code true}, or for a missing dependency.
 */
abstract class FeatureCondition implements Condition {

  @Override
  public final boolean matches(ConditionContext context, AnnotatedTypeMetadata unused) {
    return isOn(StrictBinder.bind(context.getEnvironment()), context);
  }

  abstract boolean isOn(PannierProperties properties, ConditionContext context);

  private static void require(
      String property, String dependency, String className, ConditionContext context) {
    if (!ClassUtils.isPresent(className, context.getClassLoader())) {
      throw new IllegalStateException(property + " needs the dependency " + dependency);
    }
  }

  static final class Storage extends FeatureCondition {
    @Override
    boolean isOn(PannierProperties properties, ConditionContext context) {
      if (properties.getStorage().getDirectory().isEmpty()) {
        return false;
      }
      require(
          "pannier.storage.directory",
          "dev.pannier:pannier-rocksdb",
          "dev.pannier.rocksdb.DiskStorage",
          context);
      return true;
    }
  }

  static final class Jms extends FeatureCondition {
    @Override
    boolean isOn(PannierProperties properties, ConditionContext context) {
      if (!properties.getJms().isEnabled()) {
        return false;
      }
      String property = "pannier.jms.enabled";
      require(property, "dev.pannier:pannier-jms", "dev.pannier.jms.JmsSerializer", context);
      require(
          property,
          "org.springframework:spring-jms",
          "org.springframework.jms.support.converter.MessageConverter",
          context);
      return true;
    }
  }
}
