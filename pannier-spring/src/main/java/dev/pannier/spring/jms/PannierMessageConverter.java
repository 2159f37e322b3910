package dev.pannier.spring.jms;

import dev.pannier.SerializationException;
import dev.pannier.jms.JmsSerializer;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.jms.support.converter.MessageConversionException;
import org.springframework.jms.support.converter.MessageConverter;
import org.springframework.util.Assert;

/**
 * Has {@code JmsTemplate} and {@code @JmsListener} methods send and receive objects through a
 * {@link JmsSerializer}.
 *
 * <p>Every payload, a string too, travels as a {@code BytesMessage}; only one that already is a JMS
 * message is sent as it is. What cannot be written or read is a {@link MessageConversionException},
 * whose cause is the {@link SerializationException}.
 */
public final class PannierMessageConverter implements MessageConverter {
  private final JmsSerializer jms;
  private final Supplier<? extends @Nullable Object> sessionData;

  /** Creates a converter that sends no session data. */
  public PannierMessageConverter(JmsSerializer jms) {
    this(jms, () -> null);
  }

  /**
   * Creates a converter that asks {@code sessionData}, on the sending thread, what to send beside
   * each payload. Null is nothing. A listener gets it from {@link JmsSerializer#sessionData}.
   */
  public PannierMessageConverter(
      JmsSerializer jms, Supplier<? extends @Nullable Object> sessionData) {
    Assert.notNull(jms, "jms is null");
    Assert.notNull(sessionData, "sessionData is null");
    this.jms = jms;
    this.sessionData = sessionData;
  }

  @Override
  public Message toMessage(Object payload, Session session) throws JMSException {
    try {
      return payload instanceof Message message
          ? message
          : jms.toMessage(payload, sessionData.get(), session);
    } catch (SerializationException e) {
      throw new MessageConversionException("Cannot write the message: " + e.getMessage(), e);
    }
  }

  @Override
  public Object fromMessage(Message message) throws JMSException {
    try {
      return jms.payload(message);
    } catch (SerializationException e) {
      throw new MessageConversionException("Cannot read the message: " + e.getMessage(), e);
    }
  }
}
