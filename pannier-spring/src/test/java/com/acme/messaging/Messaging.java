package com.acme.messaging;

import dev.pannier.jms.JmsSerializer;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.io.Serializable;
import org.springframework.boot.autoconfigure.SpringBootApplication;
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

  @JmsListener(destination = "questions")
  @SendTo("answers")
  Answer answer(Question question, Message message) throws JMSException {
    return new Answer(question.number() * 2, jms.sessionData(message, String.class).orElse(""));
  }
}
