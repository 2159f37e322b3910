package dev.pannier.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.acme.messaging.Messaging;
import com.acme.messaging.Messaging.Answer;
import com.acme.messaging.Messaging.OldQuestion;
import com.acme.messaging.Messaging.Question;
import com.acme.other.Foreign;
import com.acme.shop.Shop;
import dev.pannier.ObjectSerializer;
import dev.pannier.UnavailableClassException;
import dev.pannier.UnreadableFormatException;
import dev.pannier.jms.JmsSerializer;
import dev.pannier.spring.jms.PannierMessageConverter;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.support.converter.MessageConversionException;
import org.springframework.jms.support.converter.MessageConverter;
import org.springframework.jms.support.converter.SimpleMessageConverter;

/** Runs against Boot's embedded Artemis, which has an in-VM acceptor and no socket. */
class MessageConverterTest {
  private static ConfigurableApplicationContext app;
  private static JmsTemplate template;

  @BeforeAll
  static void start(@TempDir Path journal) {
    app =
        SpringApplication.run(
            Messaging.class,
            "--spring.main.banner-mode=off",
            "--spring.artemis.mode=embedded",
            "--spring.artemis.embedded.persistent=true",
            "--spring.artemis.embedded.data-directory=" + journal,
            "--spring.jms.template.receive-timeout=2m",
            "--pannier.jms.enabled=True ",
            "--pannier.jms.read-object-messages=true");
    template = app.getBean(JmsTemplate.class);
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  @Test
  void templateAndListenersUseIt() {
    template.convertAndSend("questions", new Question(21));

    assertThat(template.receiveAndConvert("answers")).isEqualTo(new Answer(42, ""));
  }

  @Test
  void theBodyIsTheDefaultSerializersMessage() throws JMSException {
    template.convertAndSend("raw", new Question(1));

    assertThat(template.receive("raw").getBody(byte[].class))
        .isEqualTo(app.getBean(ObjectSerializer.class).serialize(new Question(1)));
  }

  @Test
  void sendsSessionData() {
    var converter = new PannierMessageConverter(app.getBean(JmsSerializer.class), () -> "user-7");
    template.send("questions", session -> converter.toMessage(new Question(1), session));

    assertThat(template.receiveAndConvert("answers")).isEqualTo(new Answer(2, "user-7"));
  }

  @Test
  void readsObjectMessagesOnlyOnRequest() throws JMSException {
    template.send("old", session -> session.createObjectMessage(new OldQuestion(3)));
    Message old = template.receive("old");
    var strict = new PannierMessageConverter(JmsSerializer.of(app.getBean(ObjectSerializer.class)));

    assertThat(template.getMessageConverter().fromMessage(old)).isEqualTo(new OldQuestion(3));
    assertThatThrownBy(() -> strict.fromMessage(old))
        .isInstanceOf(MessageConversionException.class)
        .hasCauseInstanceOf(UnreadableFormatException.class);
  }

  @Test
  void eachReleaseOfASwitchReadsWhatItsNeighboursSend() {
    try (var first =
        new SpringApplicationBuilder(Shop.class)
            .run(
                "--spring.main.banner-mode=off",
                "--pannier.allow=com.acme.messaging.*",
                "--pannier.jms.enabled=true",
                "--pannier.jms.write-object-messages=true")) {
      MessageConverter today = new SimpleMessageConverter();
      MessageConverter release1 = first.getBean(MessageConverter.class);
      MessageConverter release2 = template.getMessageConverter();

      for (Object payload : List.of(new OldQuestion(3), "text", Map.of("a", 1))) {
        assertThat(pass(payload, today, release1)).isEqualTo(payload);
        assertThat(pass(payload, release1, today)).isEqualTo(payload);
        assertThat(pass(payload, release1, release2)).isEqualTo(payload);
        assertThat(pass(payload, release2, release1)).isEqualTo(payload);
      }
    }
  }

  @Test
  void refusesTextUnlessItReadsOldMessages() {
    var strict = new PannierMessageConverter(JmsSerializer.of(app.getBean(ObjectSerializer.class)));

    assertThatThrownBy(() -> pass("text", new SimpleMessageConverter(), strict))
        .isInstanceOf(MessageConversionException.class)
        .hasCauseInstanceOf(UnreadableFormatException.class);
  }

  private static Object pass(Object payload, MessageConverter sender, MessageConverter receiver) {
    JmsTemplate own = new JmsTemplate(template.getConnectionFactory());
    own.setReceiveTimeout(template.getReceiveTimeout());
    own.setMessageConverter(sender);
    own.convertAndSend("switch", payload);
    own.setMessageConverter(receiver);
    return own.receiveAndConvert("switch");
  }

  @Test
  void refusesAClassThatIsNotAllowed() {
    assertThatThrownBy(() -> template.convertAndSend("raw", new Foreign(1)))
        .isInstanceOf(MessageConversionException.class)
        .hasCauseInstanceOf(UnavailableClassException.class);
  }
}
