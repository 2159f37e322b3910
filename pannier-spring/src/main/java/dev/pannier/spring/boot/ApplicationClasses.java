package dev.pannier.spring.boot;

import jakarta.inject.Named;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.io.Resource;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.core.type.MethodMetadata;
import org.springframework.core.type.classreading.CachingMetadataReaderFactory;
import org.springframework.core.type.classreading.MetadataReaderFactory;
import org.springframework.stereotype.Component;

/**
 * The application's packages, which are allowed, and the components in them, which are not: they
 * are behaviour, with secrets in their fields, and nothing that a message should create.
 */
record ApplicationClasses(List<String> packages, Set<String> components) {
  private static final List<Class<?>> MARKS =
      List.of(Component.class, Named.class, ConfigurationProperties.class);

  /** Reads class files, since the beans leave out what a profile or a condition switched off. */
  static ApplicationClasses scan(List<String> packages, ApplicationContext context)
      throws IOException {
    MetadataReaderFactory readers = new CachingMetadataReaderFactory(context);
    Set<String> components = new TreeSet<>();
    for (String name : packages) {
      String files = "classpath*:" + name.replace('.', '/') + "/**/*.class";
      for (Resource file : context.getResources(files)) {
        AnnotationMetadata type = readers.getMetadataReader(file).getAnnotationMetadata();
        if (MARKS.stream().anyMatch(mark -> type.isAnnotated(mark.getName()))
            || type.hasAnnotatedMethods(Bean.class.getName())) {
          components.add(type.getClassName());
        }
        for (MethodMetadata bound :
            type.getAnnotatedMethods(ConfigurationProperties.class.getName())) {
          String settings = bound.getReturnTypeName();
          if (packages.stream().anyMatch(own -> settings.startsWith(own + "."))) {
            components.add(settings);
          }
        }
      }
    }
    return new ApplicationClasses(packages, components);
  }

  /** Returns the patterns to add. A component that is configured by its full name stays allowed. */
  String[] patterns(List<String> configured) {
    return Stream.concat(
            packages.stream().map(name -> name + ".**"),
            components.stream().filter(name -> !configured.contains(name)).map(name -> "!" + name))
        .toArray(String[]::new);
  }
}
