package dev.pannier.spring.boot;

import dev.pannier.DefaultObjectSerializer;
import dev.pannier.ObjectSerializer;
import dev.pannier.jms.JmsSerializer;
import dev.pannier.spring.jms.PannierMessageConverter;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.jms.support.converter.MessageConverter;

/** The message converter. Boot applies it everywhere, so it changes the wire format. */
@Configuration(proxyBeanMethods = false)
@Conditional(FeatureCondition.Jms.class)
final class JmsConfiguration {

  @Bean
  @ConditionalOnMissingBean
  JmsSerializer pannierJmsSerializer(
      PannierProperties properties, @DefaultObjectSerializer ObjectSerializer serializer) {
    JmsSerializer jms = JmsSerializer.of(serializer);
    return properties.getJms().isReadObjectMessages() || properties.getJms().isWriteObjectMessages()
        ? jms.readingObjectMessages()
        : jms;
  }

  // Given two converters, Boot would apply neither.
  @Bean
  @ConditionalOnMissingBean(MessageConverter.class)
  PannierMessageConverter pannierMessageConverter(PannierProperties properties, JmsSerializer jms) {
    return properties.getJms().isWriteObjectMessages()
        ? PannierMessageConverter.writingObjectMessages(jms)
        : new PannierMessageConverter(jms);
  }
}
