package dev.pannier.spring.boot;

import java.io.IOException;
import java.util.List;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/**
 * Gives a Spring Boot 3.5 or 4 application its serializers and their {@link
 * dev.pannier.PannierContext}, and on request a storage and a JMS message converter.
 *
 * @see PannierProperties
 */
@AutoConfiguration
@EnableConfigurationProperties(PannierProperties.class)
@Import({SerializerRegistrar.class, StorageConfiguration.class, JmsConfiguration.class})
public final class PannierAutoConfiguration {
  PannierAutoConfiguration() {}

  @Bean
  static PropertyDeclarations pannierDeclarations(
      PannierProperties properties, ApplicationContext context) throws IOException {
    List<String> packages =
        AutoConfigurationPackages.has(context) ? AutoConfigurationPackages.get(context) : List.of();
    return new PropertyDeclarations(properties, ApplicationClasses.scan(packages, context));
  }
}
