package dev.pannier.jms;

import dev.pannier.DamagedDataException;
import dev.pannier.ObjectSerializer;
import dev.pannier.SerializationException;
import dev.pannier.UnreadableFormatException;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Session;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.NullUnmarked;
import org.jspecify.annotations.Nullable;

/**
 * Puts objects into JMS messages and takes them out again, through an {@link ObjectSerializer}.
 *
 * <pre>{@code
 * JmsSerializer jms = JmsSerializer.of(serializer);
 * producer.send(jms.toMessage(order, session));
 * Order received = jms.payload(consumer.receive(), Order.class);
 * }</pre>
 *
 * <p>The payload is the body of a {@link BytesMessage}. Session data, such as the user on whose
 * behalf the message is sent, may travel beside it: as Base64 in the property {@value
 * #SESSION_PROPERTY}, or in the body if it is too large for a property.
 *
 * <p>An instance is immutable and serves all threads. Reading leaves a message as it was, so it can
 * be read again or sent on. A value that cannot be written or read is a {@link
 * SerializationException}; a {@link JMSException} comes from the provider.
 */
@NullUnmarked // As with ObjectSerializer, a payload is null only if null was sent.
public final class JmsSerializer {
  /** The string property that holds session data, as Base64. */
  public static final String SESSION_PROPERTY = "PannierSession";

  private static final int DEFAULT_MAX_PROPERTY_LENGTH = 16_000;
  private static final Pattern SPACE = Pattern.compile("\\s");

  private final ObjectSerializer serializer;
  private final @Nullable ObjectMessages objectMessages;
  private final int maxPropertyLength;

  private JmsSerializer(
      ObjectSerializer serializer, @Nullable ObjectMessages objectMessages, int maxPropertyLength) {
    this.serializer = serializer;
    this.objectMessages = objectMessages;
    this.maxPropertyLength = maxPropertyLength;
  }

  /** Returns an instance that writes and reads {@link BytesMessage}s, and refuses all others. */
  public static JmsSerializer of(ObjectSerializer serializer) {
    return new JmsSerializer(given(serializer, "serializer"), null, DEFAULT_MAX_PROPERTY_LENGTH);
  }

  /**
   * Returns a variant that also reads {@link ObjectMessage}s, so that a queue need not be drained
   * before a switch.
   *
   * <p>JMS does not give out their bytes, so the provider parses them, beyond the reach of the
   * serializer's limits. The allow list stops a class before its code runs if the provider loads
   * classes through the thread's context loader, as Artemis does; otherwise only afterwards. Set
   * the provider's own class filter too.
   */
  public JmsSerializer readingObjectMessages() {
    return new JmsSerializer(serializer, new ObjectMessages(serializer), maxPropertyLength);
  }

  /** Returns whether this instance {@linkplain #readingObjectMessages reads ObjectMessages}. */
  public boolean readsObjectMessages() {
    return objectMessages != null;
  }

  /**
   * Returns a variant that moves session data into the body if its Base64 text would be longer than
   * this. The default is 16,000 characters; 0 means always. Readers need no matching setting.
   *
   * @throws IllegalArgumentException if {@code characters} is negative
   */
  public JmsSerializer withMaxPropertyLength(int characters) {
    if (characters < 0) {
      throw new IllegalArgumentException(
          "The length of a property must be 0 or more, but is " + characters);
    }
    return new JmsSerializer(serializer, objectMessages, characters);
  }

  /** Returns a message, ready to send, whose body is the serialized {@code payload}. */
  public BytesMessage toMessage(@Nullable Object payload, Session session) throws JMSException {
    return toMessage(payload, null, session);
  }

  /** Like {@link #toMessage(Object, Session)}, with session data unless that is null. */
  public BytesMessage toMessage(
      @Nullable Object payload, @Nullable Object sessionData, Session session) throws JMSException {
    return fill(given(session, "session").createBytesMessage(), payload, sessionData);
  }

  /** Like {@link #toMessage(Object, Session)}, for the simplified API. */
  public BytesMessage toMessage(@Nullable Object payload, JMSContext context) throws JMSException {
    return toMessage(payload, null, context);
  }

  /** Like {@link #toMessage(Object, Object, Session)}, for the simplified API. */
  public BytesMessage toMessage(
      @Nullable Object payload, @Nullable Object sessionData, JMSContext context)
      throws JMSException {
    return fill(given(context, "context").createBytesMessage(), payload, sessionData);
  }

  /** Like {@link #payload(Message, Class)}, for a payload of any allowed class. */
  public Object payload(Message message) throws JMSException {
    return payload(message, Object.class);
  }

  /**
   * Returns the payload, which is a {@code type} or null.
   *
   * @throws UnreadableFormatException if the message is of a kind that this instance does not read
   * @throws IllegalArgumentException if the message is null, as after a receive that timed out
   */
  public <T> T payload(Message message, Class<T> type) throws JMSException {
    given(type, "type");
    if (given(message, "message") instanceof BytesMessage bytes) {
      return Body.of(bytes).payload().read(serializer, type);
    }
    if (!(message instanceof ObjectMessage object)) {
      throw new UnreadableFormatException(
          "Expected a BytesMessage, but this is a "
              + message.getClass().getName()
              + ". Send it with JmsSerializer.toMessage");
    }
    if (objectMessages == null) {
      throw new UnreadableFormatException(
          "This is an ObjectMessage. To read those, use"
              + " JmsSerializer.of(serializer).readingObjectMessages()");
    }
    return objectMessages.read(object, type);
  }

  /** Returns the session data, if the message has any. The payload is not deserialized. */
  public <T> Optional<T> sessionData(Message message, Class<T> type) throws JMSException {
    given(type, "type");
    // The body comes first: a framework may have copied the property from an earlier message.
    BodyPart part =
        given(message, "message") instanceof BytesMessage bytes ? Body.of(bytes).session() : null;
    if (part != null) {
      return Optional.ofNullable(part.read(serializer, type));
    }
    return Optional.ofNullable(message.getStringProperty(SESSION_PROPERTY))
        .map(text -> serializer.deserialize(decode(text), type));
  }

  private BytesMessage fill(BytesMessage message, Object payload, Object sessionData)
      throws JMSException {
    byte[] session = sessionData == null ? null : serializer.serialize(sessionData);
    if (session != null && (session.length + 2L) / 3 * 4 <= maxPropertyLength) {
      message.setStringProperty(SESSION_PROPERTY, Base64.getEncoder().encodeToString(session));
      session = null;
    }
    Body.write(message, serializer.serialize(payload), session);
    return message;
  }

  private static byte[] decode(String text) {
    try {
      return Base64.getDecoder().decode(SPACE.matcher(text).replaceAll(""));
    } catch (IllegalArgumentException e) {
      throw new DamagedDataException("The property " + SESSION_PROPERTY + " is not Base64", e);
    }
  }

  private static <T> T given(T argument, String name) {
    if (argument == null) {
      throw new IllegalArgumentException("The " + name + " is null");
    }
    return argument;
  }
}
