package dev.pannier.maven;

import static dev.pannier.maven.Graph.describe;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a run reports, what it leaves on disk, and when it fails. */
final class KryoRewriteTest {
  private static final String ORDER =
      "package shop; public class Order { String id = \"a\"; final int n = id.length(); List<Order> l = new ArrayList<>(); }";

  @TempDir Path scratch;

  @Test
  void eachClassIsReportedWithItsReason() throws Exception {
    Project project =
        new Project(scratch)
            .compile(
                """
                package shop;
                class A {
                  abstract static class Abstract {}
                  static class Annotated extends Parent { @FieldSerializer.Optional("x") int x; }
                  static class AnnotatedChild extends Annotated {}
                  static class Bag extends ArrayList<String> {}
                  static class Clash { public void write(Kryo kryo, Output output) {} }
                  @DefaultSerializer(JavaSerializer.class) static class Custom {}
                  enum Enum {}
                  static class Excluded {}
                  static class Failure extends Exception {}
                  class Inner {}
                  interface Interface {}
                  static class Own extends A implements KryoSerializable {
                    public void write(Kryo kryo, Output output) {}
                    public void read(Kryo kryo, Input input) {}
                  }
                  static class Parent {}
                  record Record() {}
                }
                """,
                "package other; class Outside extends shop.Open {}",
                "package shop; public class Open {}");
    Report report = project.rewrite("shop.*", "!shop.A.Excluded", "shpo.*");

    assertThat(String.join("\n", report.lines()) + "\n")
        .isEqualTo(
            """
            Skipped shop.A$Abstract: it is abstract; each rewritten subclass writes its fields.
            Skipped shop.A$Annotated: the field shop.A$Annotated.x has a Kryo annotation, which Kryo's serializers act on.
            Skipped shop.A$AnnotatedChild: the field shop.A$Annotated.x has a Kryo annotation, which Kryo's serializers act on.
            Skipped shop.A$Bag: it is a collection or a map, which Kryo writes by its contents.
            Skipped shop.A$Custom: it names its own serializer with @DefaultSerializer.
            Skipped shop.A$Enum: it is an enum, which Kryo already writes directly.
            Skipped shop.A$Excluded: it is excluded.
            Skipped shop.A$Failure: it inherits fields from java.lang.Throwable, which the JDK keeps closed.
            Skipped shop.A$Inner: it is an inner, local or anonymous class; only static nested classes are rewritten.
            Skipped shop.A$Interface: it is an interface.
            Skipped shop.A$Own: it already implements KryoSerializable.
            Rewrote shop.A.
            Rewrote shop.A$Clash with a Serializer, not as KryoSerializable: it has a write or read method with the same signature.
            Rewrote shop.A$Parent with a Serializer, not as KryoSerializable: its skipped subclass shop.A$Annotated would inherit the methods.
            Rewrote shop.A$Record with a Serializer, not as KryoSerializable: it is a record.
            Rewrote shop.Open.
            Classes rewritten: 5, skipped: 11.
            """);
    assertThat(report.warnings())
        .containsExactly(
            "The pattern shpo.* matches no class compiled in this module.",
            "other.Outside is not rewritten, but its parent shop.Open is, so Kryo will refuse it."
                + " Include it, exclude the parent, or register it with a FieldSerializer.");
    Build build = project.load();
    for (String name : new String[] {"Annotated", "Bag", "Clash", "Own", "Parent"}) {
      Object value = build.create("shop.A$" + name);
      assertThat(describe(Build.roundTrip(build.kryo(false), value))).isEqualTo(describe(value));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 9, 11, 17, 21, 25})
  void classFilesOfEachJavaVersion(int release) throws Exception {
    int running = Runtime.version().feature();
    Project project = new Project(scratch).compileFor(Math.min(release, running), ORDER);
    Path file = project.classes.resolve("shop/Order.class");
    setVersion(file, release);
    project.rewrite("shop.*");

    new ClassesDirectory(project.classes)
        .files()
        .forEach(
            (name, bytes) -> {
              assertThat(bytes[7] - 44).as(name).isEqualTo(name.equals("shop/Order") ? release : 8);
              assertThat(new String(bytes, ISO_8859_1))
                  .as(name)
                  .doesNotContain(
                      "dev/pannier", "dev.pannier", "jspecify", "BootstrapMethods", "NestHost");
            });
    setVersion(file, Math.min(release, running));
    Build build = project.load();
    Object order = build.create("shop.Order");
    assertThat(describe(Build.roundTrip(build.kryo(false), order))).isEqualTo(describe(order));
  }

  @Test
  void anUntouchedSubclassWithAClashingMethodFailsTheBuild() throws Exception {
    assertFails(
        new Project(scratch)
            .compile(
                "package shop; public class Open {}",
                "package other; class Sub extends shop.Open { public void read(Kryo k, Input i) {} }"),
        "other.Sub is not rewritten, but its parent shop.Open is. Kryo would mistake");
  }

  @Test
  void aMissingParentFailsTheBuild() throws Exception {
    Project project =
        new Project(scratch).compile(ORDER, "package shop; class Z extends Gone {} class Gone {}");
    Files.delete(project.classes.resolve("shop/Gone.class"));
    assertFails(project, "Cannot analyse shop.Z: its supertype shop.Gone is not on");
  }

  @Test
  void aMissingKryoFailsTheBuild() throws Exception {
    Project project = new Project(scratch).compile(ORDER);
    project.dependencies.clear();
    assertFails(project, "Rewritten classes need Kryo 5.1 or later.");
  }

  @Test
  void aDamagedClassFileFailsTheBuild() throws Exception {
    Project project = new Project(scratch).compile(ORDER);
    Files.writeString(project.classes.resolve("shop/Z.class"), "not a class");
    assertFails(project, "Cannot read shop/Z.class: it is damaged");
  }

  @Test
  void aFailedWriteIsUndone() throws Exception {
    Project project = new Project(scratch).compile(ORDER, "package shop; class Z {}");
    Files.createDirectories(project.classes.resolve("shop/Z.class.tmp/in-the-way"));
    Map<String, String> before = project.files();
    assertThatThrownBy(() -> project.rewrite("shop.*")).isInstanceOf(IOException.class);
    assertThat(project.files()).isEqualTo(before);
  }

  @Test
  void aClassWithVersionsForOtherJavasIsSkipped() throws Exception {
    Project project = new Project(scratch).compile(ORDER);
    Path versioned = Files.createDirectories(project.classes.resolve("META-INF/versions/21/shop"));
    Files.copy(project.classes.resolve("shop/Order.class"), versioned.resolve("Order.class"));
    Map<String, String> before = project.files();
    assertThat(project.rewrite("shop.*").lines())
        .contains("Skipped shop.Order: it has another version under META-INF/versions.");
    assertThat(project.files()).isEqualTo(before);
  }

  @Test
  void aModuleDescriptorIsNoClass() throws Exception {
    Project project = new Project(scratch).compile(ORDER);
    try (InputStream descriptor =
        Object.class.getModule().getResourceAsStream("module-info.class")) {
      Files.copy(descriptor, project.classes.resolve("module-info.class"));
    }
    String before = project.files().get("module-info");
    assertThat(project.rewrite("**").lines()).contains("Classes rewritten: 1, skipped: 0.");
    assertThat(project.files()).containsEntry("module-info", before);
  }

  @Test
  void aClassNamedLikeGeneratedOnesIsKept() throws Exception {
    Project project =
        new Project(scratch).compile("package shop; class PannierKryo { class Fields {} }");
    project.rewrite("shop.*");
    assertThat(project.files()).containsKey("shop/PannierKryo$Fields");
  }

  private static void assertFails(Project project, String message) throws IOException {
    Map<String, String> before = project.files();
    assertThatThrownBy(() -> project.rewrite("shop.*"))
        .isInstanceOf(RewriteException.class)
        .hasMessageStartingWith(message);
    assertThat(project.files()).isEqualTo(before);
  }

  private static void setVersion(Path classFile, int release) throws IOException {
    byte[] bytes = Files.readAllBytes(classFile);
    bytes[7] = (byte) (release + 44);
    Files.write(classFile, bytes);
  }
}
