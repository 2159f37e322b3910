package dev.pannier.benchmarks.jms;

import dev.pannier.ObjectSerializer;
import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.jms.JmsSerializer;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Session;
import java.io.Serializable;

/** A way to put a value into a message. */
enum Carrier {
  OBJECT_MESSAGE,
  PANNIER,
  /** Pannier's bytes, made beforehand and never parsed: what is left is the broker's share. */
  READY_BYTES;

  private static final ObjectSerializer SERIALIZER = Contender.pannierBuilder().build();
  private static final JmsSerializer JMS = JmsSerializer.of(SERIALIZER);

  /** Returns what this carrier sends for {@code value}. */
  Object prepare(Object value) {
    return this == READY_BYTES ? SERIALIZER.serialize(value) : value;
  }

  Message pack(Object value, Session session) throws JMSException {
    return switch (this) {
      case OBJECT_MESSAGE -> session.createObjectMessage((Serializable) value);
      case PANNIER -> JMS.toMessage(value, session);
      case READY_BYTES -> {
        BytesMessage message = session.createBytesMessage();
        message.writeBytes((byte[]) value);
        yield message;
      }
    };
  }

  Object unpack(Message message) throws JMSException {
    return switch (this) {
      case OBJECT_MESSAGE -> ((ObjectMessage) message).getObject();
      case PANNIER -> JMS.payload(message);
      case READY_BYTES -> {
        BytesMessage bytes = (BytesMessage) message;
        byte[] body = new byte[(int) bytes.getBodyLength()];
        bytes.readBytes(body);
        yield body;
      }
    };
  }
}
