package dev.pannier.spring;

import static dev.pannier.spring.Fixtures.assertThatRefusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.acme.other.Foreign;
import com.acme.shop.Shop;
import com.acme.shop.Shop.Mailer;
import com.acme.shop.Shop.Order;
import com.acme.shop.Shop.Reminder;
import com.acme.shop.admin.Admin;
import dev.pannier.DefaultObjectSerializer;
import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.PannierContext;
import dev.pannier.UnavailableClassException;
import dev.pannier.spring.Fixtures.Client;
import dev.pannier.spring.Fixtures.Inverting;
import dev.pannier.spring.Fixtures.NamedClient;
import dev.pannier.storage.Storage;
import jakarta.inject.Named;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.BeanUtils;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ImportResource;
import org.springframework.context.annotation.Primary;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.core.io.UrlResource;
import org.springframework.jms.support.converter.MessageConverter;

class AutoConfigurationTest {
  private static final String TEXT = "pannier ".repeat(100);
  private static final Order ORDER = new Order("o-1", 2);

  @TempDir Path directory;

  private static SpringApplicationBuilder shop(Class<?>... beans) {
    return new SpringApplicationBuilder(Shop.class, Client.class)
        .sources(beans)
        .properties("spring.main.banner-mode=off")
        .registerShutdownHook(false);
  }

  private ConfigurableApplicationContext run(SpringApplicationBuilder app, String name, String text)
      throws IOException {
    Path file = Files.writeString(directory.resolve(name), text);
    return app.run("--spring.config.location=" + file.toUri());
  }

  private ConfigurableApplicationContext start(String properties, Class<?>... beans)
      throws IOException {
    return run(shop(beans), "application.properties", properties);
  }

  private static ObjectSerializer defaultOf(ConfigurableApplicationContext app) {
    return app.getBean(Client.class).byQualifier;
  }

  @Test
  void runsOnTheBootThatTheBuildIntends() {
    assertThat(SpringBootVersion.getVersion()).isEqualTo(System.getProperty("boot.version"));
  }

  @Test
  void needsNoProperties() throws Exception {
    try (var app = start("")) {
      Client client = app.getBean(Client.class);
      ObjectSerializer serializer = client.byQualifier;

      assertThat(serializer).isSameAs(client.byType).isSameAs(client.context.defaultSerializer());
      assertThat(serializer.copy(new Admin.Note("a"))).isEqualTo(new Admin.Note("a"));
      assertThat(serializer.copy(new Reminder()).mailer).isSameAs(app.getBean(Mailer.class));
      assertThatThrownBy(() -> serializer.serialize(new Foreign(1)))
          .isInstanceOf(UnavailableClassException.class);
      assertThat(app.getBeanNamesForType(Storage.class)).isEmpty();
      assertThat(app.getBeanNamesForType(MessageConverter.class)).isEmpty();

      var read = new FutureTask<Order>(() -> serializer.deserialize(serializer.serialize(ORDER)));
      Thread poolThread = new Thread(read);
      poolThread.setContextClassLoader(ClassLoader.getPlatformClassLoader());
      poolThread.start();
      assertThat(read.get()).isEqualTo(ORDER);
    }
  }

  @Test
  void refusesComponentsBothWaysWhateverWildcardIsAdded() throws IOException {
    ObjectSerializer lax = Pannier.builder().allow("com.acme.**").build();
    try (var app = start("pannier.allow=com.acme.**")) {
      ObjectSerializer serializer = defaultOf(app);

      assertThat(serializer.copy(new Foreign(1))).isEqualTo(new Foreign(1));
      assertThat(serializer.copy(new Properties())).isEmpty();
      for (Object component :
          List.of(
              new Shop(),
              new Mailer(),
              new Admin.SwitchedOff(),
              new Admin.UnmarkedRepository(),
              new Admin.Jsr330(),
              new Admin.Passwords(),
              new Admin.Keys(),
              new Admin.BeanMethods())) {
        assertThatThrownBy(() -> serializer.serialize(component))
            .isInstanceOf(UnavailableClassException.class);
        byte[] bytes = lax.serialize(component);
        assertThatThrownBy(() -> serializer.deserialize(bytes, Object.class))
            .isInstanceOf(UnavailableClassException.class);
      }
    }
  }

  @Test
  void namedSerializersStartFromTheTopLevelSettings() throws IOException {
    String yaml =
        """
        pannier:
          checksum: yes
          default-serializer: old
          allow:
            - com.acme.other.*
            - "!com.acme.shop.admin.**"
          serializers:
            old:
              format: java
              checksum: false
            small:
              compression: deflate
              allow: com.acme.shop.Shop$Mailer
        """;
    try (var app = run(shop(NamedClient.class), "application.yml", yaml)) {
      ObjectSerializer small = app.getBean(NamedClient.class).small;

      assertThat(defaultOf(app)).isSameAs(app.getBean(Client.class).byType);
      assertThat(defaultOf(app).serialize(ORDER)).startsWith(0xAC, 0xED);
      assertThat(small.serialize(TEXT))
          .isEqualTo(
              Pannier.builder().compression("deflate").checksum(true).build().serialize(TEXT));
      assertThat(small.copy(List.of(ORDER, new Foreign(1), new Mailer()))).hasSize(3);
      assertThatThrownBy(() -> small.serialize(new Admin.Note("a"))).hasMessageContaining("denies");
      assertThatThrownBy(() -> defaultOf(app).serialize(Mailer.class))
          .hasMessageContaining("denies");
    }
  }

  @Test
  void aNamedSerializerMaySetTheLevelOfTheSharedCompression() throws IOException {
    try (var app = start("pannier.compression=gzip\npannier.serializers.a.compression-level=1")) {
      List<Integer> numbers = IntStream.range(0, 5_000).map(n -> n * n % 97).boxed().toList();

      assertThat(app.getBean("a", ObjectSerializer.class).serialize(numbers))
          .isEqualTo(Pannier.builder().compression("gzip", 1).build().serialize(numbers))
          .isNotEqualTo(defaultOf(app).serialize(numbers));
    }
  }

  @Test
  void aMissingServiceIsNotBlamedOnTheBuilder() throws IOException {
    try (var app = start("")) {
      assertThatThrownBy(() -> app.getBean(PannierContext.class).service(Foreign.class))
          .hasMessage(
              "The context has no service of type com.acme.other.Foreign, and its lookup found none."
                  + " In Spring, declare such a bean");
    }
  }

  @Test
  void takesPropertiesAsPeopleTypeThem() throws IOException {
    String properties =
        """
        pannier.format = KRYO \s
        pannier.Compression=Gzip\t
        pannier.compression_level=9\s
        pannier.checksum=TRUE\s
        pannier.alsoRead=Java\s
        pannier.allow=org.example.* , \\
            com.acme.other.** net.example.*,
        pannier.max-message-size=16 MiB
        pannier.max-depth=
        pannier.max-hash-work=${UNSET_ON_PURPOSE:}
        pannier.default-serializer=pannierSerializer\s
        pannier.storage.directory=
        """;
    try (var app = start(properties.replace("\n", "\r\n"))) {
      Pannier.Builder clean = Pannier.builder().format("kryo").compression("gzip", 9);

      assertThat(defaultOf(app).serialize(TEXT))
          .isEqualTo(clean.checksum(true).build().serialize(TEXT));
      assertThat(defaultOf(app).copy(new Foreign(1))).isEqualTo(new Foreign(1));
      assertThat(app.getBeanNamesForType(Storage.class)).isEmpty();
    }
  }

  @Test
  void takesEnvironmentVariables() {
    StandardEnvironment environment = new StandardEnvironment();
    String name = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
    Map<String, Object> variables =
        Map.of(
            "PANNIER_SERIALIZERS_OLD_FORMAT",
            "java",
            "PANNIER_DEFAULT_SERIALIZER",
            "old",
            "PANNIER",
            "unrelated",
            "PANNIER_HOME",
            "unrelated");
    environment
        .getPropertySources()
        .replace(name, new SystemEnvironmentPropertySource(name, variables));
    try (var app = shop().environment(environment).run()) {
      assertThat(defaultOf(app).serialize(ORDER)).startsWith(0xAC, 0xED);
    }
  }

  static class Wrapping {
    @Bean
    ObjectSerializer own(@Named("pannierSerializer") ObjectSerializer inner) {
      return new Inverting(inner);
    }
  }

  static class Built {
    static final PannierContext ELSEWHERE =
        PannierContext.builder().service(Mailer.class, new Mailer()).build();

    @Bean
    @DefaultObjectSerializer
    ObjectSerializer plain() {
      return Pannier.builder().allow("com.acme.**").build();
    }

    @Bean
    ObjectSerializer withContext() {
      return Pannier.builder().allow("com.acme.**").context(ELSEWHERE).build();
    }
  }

  @Test
  void theApplicationsOnlySerializerIsTheDefault() throws IOException {
    try (var app = start("", Wrapping.class)) {
      assertThat(defaultOf(app)).isSameAs(app.getBean("own"));
      assertThat(defaultOf(app).copy(new Reminder()).mailer).isNotNull();
    }
  }

  @Test
  void aBuiltBeanGetsTheContextUnlessItHasOne() throws IOException {
    try (var app = start("", Built.class, Wrapping.class)) {
      assertThat(defaultOf(app)).isSameAs(app.getBean("plain"));
      assertThat(defaultOf(app).copy(new Reminder()).mailer).isSameAs(app.getBean(Mailer.class));
      assertThat(app.getBean("withContext", ObjectSerializer.class).copy(new Reminder()).context)
          .isSameAs(Built.ELSEWHERE);
    }
    assertThatRefusal(() -> start("pannier.default-serializer=own", Built.class, Wrapping.class))
        .contains("\"own\", but \"plain\" is marked");
  }

  @ImportResource("classpath:serializers.xml")
  static class WithXml {}

  @Test
  void xmlAndPropertiesShareOneContext() throws IOException {
    try (var app = start("", WithXml.class)) {
      assertThat(defaultOf(app)).isSameAs(app.getBean("archive"));
      assertThat(app.getBean(PannierContext.class).serializerNames())
          .containsExactly("fast", "archive", "pannierSerializer");
    }
    try (var app = start("pannier.default-serializer=fast", WithXml.class)) {
      assertThat(defaultOf(app)).isSameAs(app.getBean("fast"));
    }
  }

  static class Two {
    @Bean
    ObjectSerializer one() {
      return Pannier.builder().build();
    }

    @Bean
    ObjectSerializer two() {
      return Pannier.builder().build();
    }
  }

  static class Preferred {
    @Bean
    @Primary
    ObjectSerializer preferred() {
      return Pannier.builder().build();
    }
  }

  @Test
  void amongSeveralOfItsOwnTheApplicationMustChoose() throws IOException {
    assertThatRefusal(() -> start("", Two.class)).contains("[one, two]", "default-serializer");
    try (var app = start("", Two.class, Preferred.class)) {
      assertThat(defaultOf(app)).isSameAs(app.getBean("preferred"));
    }
    try (var app = start("pannier.default-serializer=two", Two.class, Preferred.class)) {
      assertThat(defaultOf(app)).isSameAs(app.getBean("two"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          pannier.format=kyro                   | pannier.format:                    | kryo
          pannier.serializers.a.compression=zip | pannier.serializers.a.compression: | deflate
          pannier.default-serializer=smal       | "smal" does not exist              | [pannierSerializer]
          pannier.compresion=gzip               | [pannier.compresion]               | compression-level
          pannier.serializers.a.formats=java    | [pannier.serializers.a.formats]    | also-read
          pannier.directory=data                | [pannier.directory]                | [directory] under pannier.storage
          pannier.serializers.mailer.format=java | pannier.serializers.mailer:       | Another bean
          """)
  void aWrongPropertyStopsEvenALazyStart(String property, String place, String help) {
    assertThatRefusal(() -> start("spring.main.lazy-initialization=true\n" + property))
        .contains(place, help);
  }

  @Test
  void aValueForAGroupIsNotIgnoredInFavourOfAnotherSource() {
    String yaml = "pannier:\n  storage:\n    directory:\u00A0data\n";
    var withDefault = shop().properties("pannier.storage.directory=" + directory.resolve("other"));

    assertThatRefusal(() -> run(withDefault, "application.yml", yaml))
        .startsWith("pannier.storage has properties under it, and takes no value");
  }

  static class WrongField {
    @Autowired
    @Qualifier("smal")
    ObjectSerializer serializer;
  }

  static class WrongParameter {
    @Bean
    String text(@Named("smal") ObjectSerializer unused) {
      return "";
    }
  }

  static class OptionalField {
    @Autowired(required = false)
    @Qualifier("smal")
    ObjectSerializer serializer;
  }

  @Test
  void aWrongInjectionListsTheSerializers() throws IOException {
    for (Class<?> wrong : List.of(WrongField.class, WrongParameter.class)) {
      assertThatRefusal(() -> start("pannier.serializers.small.compression=gzip", wrong))
          .contains("\"smal\"", "[pannierSerializer, small]");
    }
    try (var app = start("", OptionalField.class)) {
      assertThat(app.getBean(OptionalField.class).serializer).isNull();
    }
  }

  @Test
  void aDirectoryGivesAStorageThatOutlivesTheApplication() throws IOException {
    Path data = directory.resolve("new/data");
    String path = data.toString().replace('\\', '/');
    try (var app = start("pannier.format=java\npannier.storage.directory=" + path + "  ")) {
      app.getBean(Storage.class).store("reminders", Reminder.class).put("r", new Reminder());
    }
    try (var app = start("pannier.also-read=java\npannier.storage.directory=" + data.toUri())) {
      var store = app.getBean(Storage.class).store("reminders", Reminder.class);

      assertThat(store.getBytes("r").orElseThrow()).startsWith(0xAC, 0xED);
      assertThat(store.get("r").orElseThrow().mailer).isSameAs(app.getBean(Mailer.class));
    }
    for (String wrong :
        List.of("~/data", "\"data\"", "${undefined}/data", path + " # on the fast disk")) {
      assertThatRefusal(() -> start("pannier.storage.directory=" + wrong))
          .startsWith("pannier.storage.directory: " + wrong + " is not a path");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    pannier.storage.directory   | größe         | gr\\u00f6\\u00dfe
    pannier.storage.directory   | voilà         | voil\\u00e0
    pannier.storage.directory   | 注文/😀        | \\u6ce8\\u6587/\\ud83d\\ude00
    pannier.allow               | !com.cittá.** | !com.citt\\u00e1.**
    pannier.serializers.a.allow | com.città.**  | com.citt\\u00e0.**
    """)
  void aPropertiesFileInUtf8IsNotTakenForOtherLetters(String name, String value, String escaped) {
    for (String text : List.of(name + "=" + value, "own=" + value + "\n" + name + "=${own}")) {
      assertThatRefusal(() -> start(text))
          .isEqualTo(
              name
                  + ": Its letters are garbled, since Spring reads a .properties file as Latin-1, not UTF-8. Use YAML, or write "
                  + escaped);
    }
  }

  @Test
  void takesOtherLettersAsEscapesAndInYaml() throws IOException {
    String prefix = "org.example.";
    try (var escaped = start("pannier.allow=" + prefix + "Gr\\u00f6\\u00dfe");
        var yaml = run(shop(), "application.yml", "pannier.allow: " + prefix + "Größe")) {
      assertThat(List.of(escaped, yaml))
          .allMatch(app -> Pannier.allows(defaultOf(app), prefix + "Größe"));
    }
  }

  @Test
  void refusesADirectoryThatLostCharactersOnItsWay() {
    assertThatRefusal(() -> shop().run("--pannier.storage.directory=gr\uFFFDn"))
        .contains("could not be decoded");
    for (String pasted :
        List.of("data\\u00a0", "\\u00a0data", "\\u201cdata\\u201d", "\\u0093data\\u0094")) {
      assertThatRefusal(() -> start("pannier.storage.directory=" + pasted))
          .contains("is not a path");
    }
    for (String windows : List.of("C:\\data\\orders", "data\\new")) {
      assertThatRefusal(() -> start("pannier.storage.directory=" + windows))
          .contains("A backslash");
    }
  }

  @Test
  void aFeatureNamesTheDependencyThatItLacks() {
    ClassLoader lacking =
        new ClassLoader(getClass().getClassLoader()) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.matches("dev\\.pannier\\.(rocksdb|jms)\\..*")) {
              throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
          }
        };
    Map.of("pannier.storage.directory=data", "rocksdb", "pannier.jms.enabled=true", "jms")
        .forEach(
            (property, module) ->
                assertThatRefusal(
                        () ->
                            shop()
                                .resourceLoader(new DefaultResourceLoader(lacking))
                                .run("--" + property))
                    .endsWith("needs the dependency dev.pannier:pannier-" + module));
  }

  @Test
  void theSchemaAndTheIdeMetadataKnowEverySetting() throws IOException {
    String schema =
        new ClassPathResource("META-INF/pannier.xsd").getContentAsString(StandardCharsets.UTF_8);
    String metadata = "";
    for (var url :
        Collections.list(
            getClass()
                .getClassLoader()
                .getResources("META-INF/spring-configuration-metadata.json"))) {
      if (url.toString().contains("pannier-spring/")) {
        metadata = new UrlResource(url).getContentAsString(StandardCharsets.UTF_8);
      }
    }
    for (var property : BeanUtils.getPropertyDescriptors(SerializerSettings.class)) {
      if (property.getWriteMethod() != null) {
        String name = DataObjectPropertyName.toDashedForm(property.getName());
        assertThat(schema).contains("attribute name=\"" + name + "\"");
        assertThat(metadata)
            .containsPattern("\"pannier\\." + name + "\",\\s+\"type\": .*\\s+\"description\"");
      }
    }
    assertThat(metadata).contains("pannier.storage.directory", "pannier.serializers", "\"zstd\"");
  }
}
