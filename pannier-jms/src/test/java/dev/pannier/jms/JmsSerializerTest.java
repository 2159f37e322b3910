package dev.pannier.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.pannier.DamagedDataException;
import dev.pannier.IncompatibleClassException;
import dev.pannier.LimitExceededException;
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
import java.lang.management.ManagementFactory;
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
import java.util.HexFormat;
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

  /** Writes an array as it is, and asks no allow list. */
  static final class Verbatim implements Format {
    @Override
    public void write(Object value, OutputStream out, FormatContext context) throws IOException {
      out.write(value instanceof byte[] bytes ? bytes : new byte[1]);
    }

    @Override
    public Object read(InputStream in, FormatContext context) throws IOException {
      return in.readAllBytes();
    }
  }

  private static final long PATIENCE_MILLIS = 120_000;
  private static final HexFormat HEX = HexFormat.of();
  private static final JmsSerializer VERBATIM =
      JmsSerializer.of(Pannier.builder().fallback(new Verbatim()).writeFallback().build());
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
        message = consumer.receive(PATIENCE_MILLIS);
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
      Message first = consumer.receive(PATIENCE_MILLIS);
      assertThat(both.payload(first)).isEqualTo(old);
      assertThat(both.sessionData(first, Object.class)).isEmpty();
      assertThat(both.sessionData(consumer.receive(PATIENCE_MILLIS), String.class)).contains("ann");
      Message third = consumer.receive(PATIENCE_MILLIS);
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
  @ValueSource(strings = {"pannier", "java", "verbatim"})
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
  @ValueSource(strings = {"pannier", "java", "verbatim"})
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
    byte[] frame = frame();

    Message received = deliver(VERBATIM.toMessage(frame, session));

    assertThat(VERBATIM.payload(received, byte[].class)).isEqualTo(frame);
    assertThat(VERBATIM.sessionData(received, Object.class)).isEmpty();
  }

  /** Queues hold these between releases, so they must never change. */
  @ParameterizedTest
  @CsvSource({
    "0102,             ,       16000, ,     0102",
    "0102,             fbff03, 16000, +/8D, 0102",
    "0102,             fb,     16000, +w==, 0102",
    "0102,             fbff03, 3,     ,     89504e524a4d5301 00000003 fbff03 0102",
    "89504e524a4d5301, ,       16000, ,     89504e524a4d5301 ffffffff 89504e524a4d5301",
    "89504e524a4d5302, ,       16000, ,     89504e524a4d5301 ffffffff 89504e524a4d5302",
    "89504e524a4d53,   ,       16000, ,     89504e524a4d53"
  })
  void theLayoutIsFixed(String payload, String data, int limit, String property, String body)
      throws Exception {
    byte[] sessionData = data == null ? null : HEX.parseHex(data);
    Message written =
        deliver(
            VERBATIM
                .withMaxPropertyLength(limit)
                .toMessage(HEX.parseHex(payload), sessionData, session));

    assertThat(written.getBody(byte[].class))
        .asHexString()
        .isEqualToIgnoringCase(body.replace(" ", ""));
    assertThat(written.getStringProperty("PannierSession")).isEqualTo(property);
    assertThat(VERBATIM.payload(written, byte[].class)).isEqualTo(HEX.parseHex(payload));
    assertThat(VERBATIM.sessionData(written, byte[].class).orElse(null)).isEqualTo(sessionData);
  }

  @Test
  void aLaterVersionOfTheFrameIsNotTakenForAPayload() throws Exception {
    BytesMessage later = session.createBytesMessage();
    later.writeBytes(HEX.parseHex("89504e524a4d5302000000000102"));

    assertThatThrownBy(() -> VERBATIM.payload(later))
        .isInstanceOf(UnreadableFormatException.class)
        .hasMessage("The message's body has version 2, but this Pannier reads only 1. Upgrade it");
  }

  @Test
  void aLargeBodyIsNotCopiedToBeRefusedOrToFindItsSessionData() throws Exception {
    byte[] payload = noise(20 << 20);
    Message message = JMS.withMaxPropertyLength(0).toMessage(payload, "ann", session);
    JmsSerializer strict = JmsSerializer.of(Pannier.builder().maxMessageSize(1000).build());
    var threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    long before = threads.getCurrentThreadAllocatedBytes();

    assertThat(strict.sessionData(message, String.class)).contains("ann");
    assertThatThrownBy(() -> strict.payload(message)).isInstanceOf(LimitExceededException.class);

    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(payload.length / 2);
    assertThat(Arrays.mismatch(JMS.payload(message, byte[].class), payload)).isEqualTo(-1);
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
    return JmsSerializer.of(
            Pannier.builder(SERIALIZER).format(new Verbatim()).format(format).build())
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
      return consumer.receive(PATIENCE_MILLIS);
    }
  }
}
