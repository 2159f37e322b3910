package dev.pannier.spring.jms;

import dev.pannier.SerializationException;
import dev.pannier.jms.JmsSerializer;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.jms.support.converter.MessageConversionException;
import org.springframework.jms.support.converter.MessageConverter;
import org.springframework.jms.support.converter.SimpleMessageConverter;
import org.springframework.util.Assert;

/**
 * Has {@code JmsTemplate} and {@code @JmsListener} methods send and receive objects through a
 * {@link JmsSerializer}.
 *
 * <p>Every payload, a string too, travels as a {@code BytesMessage}; only one that already is a JMS
 * message is sent as it is. What cannot be written or read is a {@link MessageConversionException},
 * whose cause is the {@link SerializationException}.
 *
 * <p>If the serializer {@linkplain JmsSerializer#readingObjectMessages reads ObjectMessages}, the
 * converter also reads the text and map messages of Spring's default converter.
 */
public final class PannierMessageConverter implements MessageConverter {
  private static final MessageConverter SPRINGS = new SimpleMessageConverter();

  private final JmsSerializer jms;
  private final Supplier<? extends @Nullable Object> sessionData;
  private final boolean writesObjectMessages;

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
    this(jms, sessionData, false);
  }

  private PannierMessageConverter(
      JmsSerializer jms,
      Supplier<? extends @Nullable Object> sessionData,
      boolean writesObjectMessages) {
    Assert.notNull(jms, "jms is null");
    Assert.notNull(sessionData, "sessionData is null");
    this.jms = jms;
    this.sessionData = sessionData;
    this.writesObjectMessages = writesObjectMessages;
  }

  /**
   * Returns the converter for the first release of a switch. It sends what Spring's default
   * converter does, so that instances without Pannier can read it, and reads both old and new.
   */
  public static PannierMessageConverter writingObjectMessages(JmsSerializer jms) {
    Assert.notNull(jms, "jms is null");
    return new PannierMessageConverter(jms.readingObjectMessages(), () -> null, true);
  }

  @Override
  public Message toMessage(Object payload, Session session) throws JMSException {
    if (writesObjectMessages) {
      return SPRINGS.toMessage(payload, session);
    }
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
    if (jms.readsObjectMessages()
        && (message instanceof TextMessage || message instanceof MapMessage)) {
      return SPRINGS.fromMessage(message);
    }
    try {
      return jms.payload(message);
    } catch (SerializationException e) {
      throw new MessageConversionException("Cannot read the message: " + e.getMessage(), e);
    }
  }
}
