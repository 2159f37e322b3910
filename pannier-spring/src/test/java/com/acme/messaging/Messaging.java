package com.acme.messaging;

import dev.pannier.jms.JmsSerializer;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.io.Serializable;
import org.apache.activemq.artemis.core.config.Configuration;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.jms.annotation.JmsListener;
import org.springframework.messaging.handler.annotation.SendTo;

/** An application with all of Boot's auto-configuration, and a listener that answers. */
@SpringBootApplication
public class Messaging {
  public record Question(int number) {}

  public record OldQuestion(int number) implements Serializable {}

  public record Answer(int number, String user) {}

  private final JmsSerializer jms;

  Messaging(JmsSerializer jms) {
    this.jms = jms;
  }

  /** By default the broker blocks its producers while the machine's disk is nine tenths full. */
  @Bean
  static BeanPostProcessor noDiskLimit() {
    return new BeanPostProcessor() {
      @Override
      public Object postProcessAfterInitialization(Object bean, String name) {
        return bean instanceof Configuration broker ? broker.setMaxDiskUsage(-1) : bean;
      }
    };
  }

  @JmsListener(destination = "questions")
  @SendTo("answers")
  Answer answer(Question question, Message message) throws JMSException {
    return new Answer(question.number() * 2, jms.sessionData(message, String.class).orElse(""));
  }
}
