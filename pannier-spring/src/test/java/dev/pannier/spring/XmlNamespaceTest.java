package dev.pannier.spring;

import static dev.pannier.spring.Fixtures.assertThatRefusal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.acme.other.Foreign;
import com.acme.shop.Shop.Mailer;
import com.acme.shop.Shop.Order;
import com.acme.shop.Shop.Reminder;
import com.acme.shop.admin.Admin.Note;
import dev.pannier.LimitExceededException;
import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.PannierContext;
import dev.pannier.UnavailableClassException;
import dev.pannier.spring.Fixtures.Client;
import dev.pannier.spring.Fixtures.Inverting;
import dev.pannier.spring.Fixtures.NamedClient;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.context.support.GenericXmlApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.io.ByteArrayResource;

class XmlNamespaceTest {
  private static final String TEXT = "pannier ".repeat(100);
  private static final String TWO =
      """
      <pannier:serializer id="fast" allow="com.acme.**"/>
      <pannier:serializer id="small" format="kryo" compression="gzip" allow="com.acme.**"/>
      """;

  private static GenericXmlApplicationContext load(String beans) {
    String xml =
        """
        <beans xmlns="http://www.springframework.org/schema/beans"
            xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
            xmlns:context="http://www.springframework.org/schema/context"
            xmlns:pannier="http://pannier.dev/schema/spring"
            default-lazy-init="true"
            xsi:schemaLocation="
              http://www.springframework.org/schema/beans https://www.springframework.org/schema/beans/spring-beans.xsd
              http://www.springframework.org/schema/context https://www.springframework.org/schema/context/spring-context.xsd
              http://pannier.dev/schema/spring https://pannier.dev/schema/spring/pannier.xsd">
          <context:annotation-config/>
          <context:property-placeholder/>
          <bean id="client" class="dev.pannier.spring.Fixtures$Client"/>
          <bean id="mailer" class="com.acme.shop.Shop$Mailer"/>
          %s
        </beans>
        """;
    GenericXmlApplicationContext context = new GenericXmlApplicationContext();
    context.load(new ByteArrayResource(xml.formatted(beans).getBytes(UTF_8)));
    return context;
  }

  private static GenericXmlApplicationContext start(String beans) {
    GenericXmlApplicationContext context = load(beans);
    context.refresh();
    return context;
  }

  @Test
  void injectsTheDefaultAndTheNamed() {
    try (var app =
        start(
            TWO
                + """
                <pannier:configuration default-serializer="fast"/>
                <bean class="dev.pannier.spring.Fixtures$NamedClient"/>
                """)) {
      Client client = app.getBean(Client.class);
      ObjectSerializer small = app.getBean(NamedClient.class).small;

      assertThat(client.byQualifier)
          .isSameAs(app.getBean("fast"))
          .isSameAs(client.byType)
          .isSameAs(client.context.defaultSerializer());
      assertThat(small).isSameAs(client.context.serializer("small"));
      assertThat(client.context.serializerNames()).containsExactly("fast", "small");
      assertThat(small.serialize(TEXT))
          .isEqualTo(Pannier.builder().format("kryo").compression("gzip").build().serialize(TEXT));
    }
  }

  @Test
  void theOnlySerializerIsTheDefaultAndItsResultsReachBeans() {
    try (var app = start("<pannier:serializer id='only' allow='com.acme.**'/>")) {
      Reminder reminder = app.getBean(Client.class).byQualifier.copy(new Reminder());

      assertThat(reminder.mailer).isSameAs(app.getBean(Mailer.class));
      assertThat(reminder.context).isSameAs(app.getBean(PannierContext.class));
      assertThat(reminder.context.service("mailer", Mailer.class)).isSameAs(reminder.mailer);
      assertThat(reminder.context.findService(Foreign.class)).isEmpty();
      assertThat(reminder.context.findService("nobody", Mailer.class)).isEmpty();
    }
  }

  @Test
  void anyBeanCanBeTheDefaultEvenOneThatWrapsADeclaredSerializer() {
    try (var app =
        start(
            TWO
                + """
                <pannier:configuration default-serializer="alias"/>
                <bean id="own" name="alias" class="dev.pannier.spring.Fixtures$Inverting">
                  <constructor-arg ref="fast"/>
                </bean>
                """)) {
      Client client = app.getBean(Client.class);
      byte[] bytes = client.context.defaultSerializer().serialize(new Reminder());

      assertThat(client.byQualifier).isSameAs(app.getBean("own")).isSameAs(client.byType);
      assertThat(client.byQualifier.deserialize(bytes, Reminder.class).mailer).isNotNull();
      assertThat(Inverting.invert(bytes))
          .isEqualTo(client.context.serializer("fast").serialize(new Reminder()));
    }
  }

  @Test
  void aParentsBeanCanBeTheDefault() {
    try (var parent = start(TWO + "<pannier:configuration default-serializer='fast'/>");
        var child = load("<pannier:configuration default-serializer='small'/>")) {
      child.setParent(parent);
      child.refresh();

      assertThat(child.getBean(Client.class).byQualifier).isSameAs(parent.getBean("small"));
      assertThat(parent.getBean(Client.class).byQualifier).isSameAs(parent.getBean("fast"));
    }
  }

  @Test
  void takesValuesAsPeopleTypeThem() {
    try (var app =
        start(
            """
            <pannier:serializer id=" s " format=" PANNIER " compression="GZip" checksum=" TRUE "
                compression-level=" 9" also-read="Java,  kryo" max-message-size="2 kb" max-depth=""
                allow="com.acme.other.*,\r
                       com.acme.shop.Shop$Order;">
              <pannier:allow>
                com.acme.shop.admin.**\r
                <!-- Not this one. -->
                ! com.acme.shop.admin.Admin$Note
              </pannier:allow>
            </pannier:serializer>
            <pannier:configuration default-serializer=" s "/>
            """)) {
      ObjectSerializer typed = app.getBean("s", ObjectSerializer.class);

      assertThat(typed.serialize(TEXT))
          .isEqualTo(
              Pannier.builder().compression("gzip", 9).checksum(true).build().serialize(TEXT));
      for (String format : new String[] {"java", "kryo"}) {
        byte[] old = Pannier.builder().format(format).build().serialize(TEXT);
        assertThat(typed.deserialize(old, String.class)).isEqualTo(TEXT);
      }
      assertThat(typed.copy(new Foreign(1))).isEqualTo(new Foreign(1));
      assertThat(typed.copy(new Order("a", 1))).isEqualTo(new Order("a", 1));
      assertThatThrownBy(() -> typed.serialize(new Note("a")))
          .isInstanceOf(UnavailableClassException.class)
          .hasMessageContaining("denies");
      assertThatThrownBy(() -> typed.serialize(new byte[2049]))
          .isInstanceOf(LimitExceededException.class);
    }
  }

  @Test
  void resolvesPlaceholders() {
    try (var app =
        load(
            """
            <pannier:serializer id="a"/>
            <pannier:serializer id="b" format="${f}" allow="${p}" max-depth="${d:50}"/>
            <pannier:configuration default-serializer="${which}"/>
            """)) {
      Map<String, Object> values = Map.of("f", "java ", "p", "a.*, com.acme.**", "which", "b ");
      app.getEnvironment().getPropertySources().addFirst(new MapPropertySource("test", values));
      app.refresh();

      assertThat(app.getBean(Client.class).byQualifier.serialize(new Order("a", 1)))
          .startsWith(0xAC, 0xED);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          format='kyro'           | Serializer "s", attribute format:            | kryo
          also-read='java, jason' | Serializer "s", attribute also-read:         | pannier
          compression='zip'       | Serializer "s", attribute compression:       | deflate
          compression-level='3'   | Serializer "s", attribute compression-level: | Set the compression
          allow='com.acme*'       | Serializer "s", attribute allow:             | a.** with its subpackages
          max-allocation='1.5GB'  | Serializer "s", attribute max-allocation:    | whole number
          max-depth='0'           | Serializer "s", attribute max-depth:         | positive
          fromat='java'           | fromat                                       | not allowed
          """)
  void aWrongValueStopsTheStart(String attribute, String place, String help) {
    assertThatRefusal(() -> start("<pannier:serializer id='s' " + attribute + "/>"))
        .contains(place, help);
  }

  @Test
  void aWrongReferenceListsTheSerializers() {
    assertThatRefusal(() -> start(TWO + "<pannier:configuration default-serializer='Fast'/>"))
        .isEqualTo(
            "The default-serializer \"Fast\" does not exist. The serializers are [fast, small]");
    assertThatRefusal(() -> start(TWO + "<pannier:configuration default-serializer='mailer'/>"))
        .contains("\"mailer\" is not an ObjectSerializer", "[fast, small]");
    assertThatRefusal(
            () ->
                start(
                    """
                    <pannier:serializer id="fast"/>
                    <bean class="dev.pannier.spring.Fixtures$NamedClient" lazy-init="false"/>
                    """))
        .endsWith(
            "NamedClient asks for the serializer \"small\", which does not exist. The serializers are [fast]");
  }

  @Test
  void theDefaultMustBeClear() {
    assertThatRefusal(() -> start(TWO)).contains("[fast, small]", "default-serializer");
    assertThatRefusal(() -> start("<pannier:configuration/>")).contains("There is no serializer");
    assertThatRefusal(() -> start(TWO + TWO)).contains("\"fast\" is taken");
    assertThatRefusal(
            () ->
                start(
                    TWO
                        + "<pannier:configuration default-serializer='fast'/>"
                        + "<pannier:configuration default-serializer='small'/>"))
        .contains("both \"fast\" and \"small\"");
  }
}
