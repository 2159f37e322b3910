package dev.pannier.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.DamagedDataException;
import dev.pannier.IncompatibleClassException;
import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.PannierContext;
import dev.pannier.PostInitializable;
import dev.pannier.UnavailableClassException;
import dev.pannier.UnreadableFormatException;
import dev.pannier.spi.Format;
import dev.pannier.spi.FormatContext;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class JmsSerializerTest {
  record Order(String id, List<String> lines) {}

  record OldOrder(String id, List<Object> parts) implements Serializable {}

  static final class Reminder implements Serializable, PostInitializable {
    transient String greeting;

    @Override
    public void postInitialize(PannierContext context) {
      greeting = context.service(String.class);
    }
  }

  static final class Intruder implements Serializable {
    static volatile boolean ran;

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      ran = true;
    }
  }

  private static final Order ORDER = new Order("o-1", List.of("pump", "tyre"));
  private static final ObjectSerializer SERIALIZER =
      Pannier.builder()
          .allow(Order.class.getName(), OldOrder.class.getName(), Reminder.class.getName())
          .context(PannierContext.builder().service(String.class, "hello").build())
          .build();
  private static final JmsSerializer JMS = JmsSerializer.of(SERIALIZER);

  private static Broker broker;
  private static ConnectionFactory factory;
  private static Connection connection;
  private static Session session;

  private Queue queue;

  @BeforeAll
  static void startBroker(@TempDir Path directory) throws Exception {
    broker = new Broker(directory);
    connect();
  }

  private static void connect() throws Exception {
    factory = broker.start();
    connection = factory.createConnection();
    connection.start();
    session = connection.createSession();
  }

  @AfterAll
  static void stopBroker() throws Exception {
    connection.close();
    broker.stop();
  }

  @BeforeEach
  void nameQueue() throws JMSException {
    queue = session.createQueue(UUID.randomUUID().toString());
  }

  @Test
  void theBodyIsTheSerializedPayload() throws Exception {
    Message received = deliver(JMS.toMessage(ORDER, session));

    assertThat(received.getBody(byte[].class)).isEqualTo(SERIALIZER.serialize(ORDER));
    assertThat(JMS.payload(received, Order.class)).isEqualTo(ORDER);
    assertThat(JMS.payload(received)).isEqualTo(ORDER);
    assertThat(JMS.sessionData(received, Object.class)).isEmpty();
  }

  @Test
  void nullIsAPayload() throws Exception {
    assertThat(JMS.payload(deliver(JMS.toMessage(null, session)), Order.class)).isNull();
  }

  @Test
  void smallSessionDataIsABase64Property() throws Exception {
    Message received = deliver(JMS.toMessage(ORDER, "ann", session));

    assertThat(Base64.getDecoder().decode(received.getStringProperty("PannierSession")))
        .isEqualTo(SERIALIZER.serialize("ann"));
    assertThat(received.getBody(byte[].class)).isEqualTo(SERIALIZER.serialize(ORDER));
    assertThat(JMS.sessionData(received, String.class)).contains("ann");
  }

  /** Artemis refuses a property of 260,000 characters, and streams a body from 100 KiB on. */
  @ParameterizedTest
  @CsvSource({
    "10, 11000, true",
    "10, 13000, false",
    "10, 200000, false",
    "100000, 11000, true",
    "3000000, 10, true",
    "3000000, 2000000, false"
  })
  void anySizesCanBeReadTwiceAndSentOn(int payloadSize, int sessionSize, boolean inProperty)
      throws Exception {
    byte[] payload = noise(payloadSize);
    byte[] data = noise(sessionSize);
    Message message = JMS.toMessage(payload, data, session);

    for (int hop = 0; hop < 2; hop++) {
      send(message);
      try (MessageConsumer consumer = session.createConsumer(queue)) {
        message = consumer.receive(10_000);
        assertThat(message.propertyExists("PannierSession")).isEqualTo(inProperty);
        for (int read = 0; read < 2; read++) {
          assertThat(JMS.sessionData(message, byte[].class)).contains(data);
          assertThat(JMS.payload(message, byte[].class)).isEqualTo(payload);
        }
      }
    }
  }

  @Test
  void aMessageCanBeReadBeforeItIsSent() throws Exception {
    Message message = JMS.withMaxPropertyLength(0).toMessage(ORDER, "ann", session);

    assertThat(JMS.payload(message)).isEqualTo(ORDER);
    assertThat(JMS.sessionData(deliver(message), String.class)).contains("ann");
  }

  @Test
  void thePropertyMayBeExactlyAsLongAsTheLimit() throws Exception {
    int length = JMS.toMessage(ORDER, "ann", session).getStringProperty("PannierSession").length();

    Message fits = JMS.withMaxPropertyLength(length).toMessage(ORDER, "ann", session);
    Message moved = JMS.withMaxPropertyLength(length - 1).toMessage(ORDER, "ann", session);

    assertThat(fits.propertyExists("PannierSession")).isTrue();
    assertThat(moved.propertyExists("PannierSession")).isFalse();
  }

  @Test
  void aCopiedPropertyDoesNotHideSessionDataInTheBody() throws Exception {
    Message reply = JMS.withMaxPropertyLength(0).toMessage(ORDER, "new", session);
    Message request = JMS.toMessage(ORDER, "old", session);
    reply.setStringProperty("PannierSession", request.getStringProperty("PannierSession"));

    assertThat(JMS.sessionData(deliver(reply), String.class)).contains("new");
  }

  @Test
  void aQueueOfOldAndNewMessagesSurvivesARestart() throws Exception {
    OldOrder old = new OldOrder("o-0", List.of());
    byte[] large = noise(500_000);
    send(session.createObjectMessage(old));
    send(JMS.toMessage(ORDER, "ann", session));
    send(JMS.toMessage(ORDER, large, session));

    stopBroker();
    connect();

    JmsSerializer both = JMS.readingObjectMessages();
    try (MessageConsumer consumer = session.createConsumer(queue)) {
      Message first = consumer.receive(10_000);
      assertThat(both.payload(first)).isEqualTo(old);
      assertThat(both.sessionData(first, Object.class)).isEmpty();
      assertThat(both.sessionData(consumer.receive(10_000), String.class)).contains("ann");
      Message third = consumer.receive(10_000);
      assertThat(both.payload(third)).isEqualTo(ORDER);
      assertThat(both.sessionData(third, byte[].class)).contains(large);
    }
  }

  @Test
  void worksWithTheSimplifiedApi() throws Exception {
    try (JMSContext context = factory.createContext()) {
      context
          .createProducer()
          .send(queue, JMS.toMessage(ORDER, context))
          .send(queue, JMS.toMessage(ORDER, "ann", context));
    }

    assertThat(JMS.payload(receive())).isEqualTo(ORDER);
    assertThat(JMS.sessionData(receive(), String.class)).contains("ann");
  }

  @Test
  void otherKindsOfMessageAreRefusedUnread() throws Exception {
    Message object = deliver(session.createObjectMessage(new Intruder()));
    Message text = deliver(session.createTextMessage("secret"));

    assertThatThrownBy(() -> JMS.payload(object))
        .isInstanceOf(UnreadableFormatException.class)
        .hasMessage(
            "This is an ObjectMessage. To read those, use"
                + " JmsSerializer.of(serializer).readingObjectMessages()");
    assertThatThrownBy(() -> JMS.readingObjectMessages().payload(text))
        .isInstanceOf(UnreadableFormatException.class)
        .hasMessageContaining("TextMessage")
        .hasMessageNotContaining("secret");
    assertThat(Intruder.ran).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"pannier", "java"})
  void theAllowListStopsAClassInAnObjectMessageBeforeItRuns(String format) throws Exception {
    Message message =
        deliver(session.createObjectMessage(new OldOrder("o-1", List.of(new Intruder()))));
    ClassLoader loader = Thread.currentThread().getContextClassLoader();

    assertThatThrownBy(() -> readingObjectMessages(format).payload(message))
        .isInstanceOf(UnavailableClassException.class)
        .hasMessageContaining("Intruder");
    assertThat(Intruder.ran).isFalse();
    assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(loader);
  }

  @ParameterizedTest
  @ValueSource(strings = {"pannier", "java"})
  void anObjectMessageMayHoldOrdinaryJdkTypes(String format) throws Exception {
    OldOrder order =
        new OldOrder(
            "o-1",
            List.of(
                1,
                new BigDecimal("1.50"),
                LocalDate.of(2020, 2, 29),
                ZonedDateTime.parse("2020-02-29T10:00+01:00[Europe/Paris]"),
                EnumSet.of(DayOfWeek.MONDAY),
                Arrays.asList("a", "b"),
                Collections.unmodifiableList(new ArrayList<>(List.of(1L))),
                new ConcurrentHashMap<>(Map.of("a", 1)),
                new HashMap<>(Map.of(new UUID(1, 2), Map.of()))));

    Message message = deliver(session.createObjectMessage(order));

    assertThat(readingObjectMessages(format).payload(message, OldOrder.class)).isEqualTo(order);
  }

  @Test
  void bothKindsOfMessageAreTypeCheckedAndPostInitialized() throws Exception {
    JmsSerializer both = JMS.readingObjectMessages();
    for (Message sent :
        List.of(
            session.createObjectMessage(new Reminder()), JMS.toMessage(new Reminder(), session))) {
      Message received = deliver(sent);

      assertThat(both.payload(received, Reminder.class).greeting).isEqualTo("hello");
      assertThatThrownBy(() -> both.payload(received, Order.class))
          .isInstanceOf(IncompatibleClassException.class);
    }
    assertThat(both.payload(deliver(session.createObjectMessage()))).isNull();
  }

  @Test
  void aPayloadThatLooksLikeAFrameIsStillThePayload() throws Exception {
    Format raw =
        new Format() {
          @Override
          public void write(Object value, OutputStream out, FormatContext context)
              throws IOException {
            out.write((byte[]) value);
          }

          @Override
          public Object read(InputStream in, FormatContext context) throws IOException {
            return in.readAllBytes();
          }
        };
    JmsSerializer jms = JmsSerializer.of(Pannier.builder().fallback(raw).writeFallback().build());
    byte[] frame = frame();

    Message received = deliver(jms.toMessage(frame, session));

    assertThat(jms.payload(received, byte[].class)).isEqualTo(frame);
    assertThat(jms.sessionData(received, Object.class)).isEmpty();
  }

  @Test
  void damageIsReported() throws Exception {
    BytesMessage cut = session.createBytesMessage();
    cut.writeBytes(frame(), 0, 14);
    Message garbled = JMS.toMessage(ORDER, session);
    garbled.setStringProperty("PannierSession", "not*base64");

    assertThatThrownBy(() -> JMS.payload(deliver(cut)))
        .isInstanceOf(DamagedDataException.class)
        .hasMessage("The message's body is too short for its session data");
    BytesMessage empty = session.createBytesMessage();
    empty.writeBytes(new byte[0]);
    assertThatThrownBy(() -> JMS.payload(deliver(empty)))
        .isInstanceOf(DamagedDataException.class)
        .hasMessageContaining("empty");
    Message received = deliver(garbled);
    assertThatThrownBy(() -> JMS.sessionData(received, Object.class))
        .isInstanceOf(DamagedDataException.class)
        .hasMessage("The property PannierSession is not Base64");
    assertThat(JMS.payload(received)).isEqualTo(ORDER);
  }

  @Test
  void wrongArgumentsAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> JMS.payload(null))
        .withMessage("The message is null");
    assertThatIllegalArgumentException().isThrownBy(() -> JMS.withMaxPropertyLength(-1));
  }

  private static JmsSerializer readingObjectMessages(String format) {
    return JmsSerializer.of(Pannier.builder(SERIALIZER).format(format).build())
        .readingObjectMessages();
  }

  private byte[] frame() throws JMSException {
    return deliver(JMS.withMaxPropertyLength(0).toMessage(ORDER, "ann", session))
        .getBody(byte[].class);
  }

  private static byte[] noise(int size) {
    byte[] bytes = new byte[size];
    new Random(size).nextBytes(bytes);
    return bytes;
  }

  private Message deliver(Message message) throws JMSException {
    send(message);
    return receive();
  }

  private void send(Message message) throws JMSException {
    try (MessageProducer producer = session.createProducer(queue)) {
      producer.send(message);
    }
  }

  private Message receive() throws JMSException {
    try (MessageConsumer consumer = session.createConsumer(queue)) {
      return consumer.receive(10_000);
    }
  }
}
