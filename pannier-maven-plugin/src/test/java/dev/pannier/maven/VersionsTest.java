package dev.pannier.maven;

import static dev.pannier.maven.Graph.describe;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.KryoException;
import java.io.ObjectStreamClass;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Classes change, and are compiled and rewritten again, in whole or in part. */
final class VersionsTest {
  private static final String PARENT =
      "package shop; class Parent implements Serializable { int a = 1; }";
  private static final String WIDER_PARENT = PARENT.replace("int a = 1;", "int a = 1, b = 2;");
  private static final String CHILD =
      "package shop; public class Child extends Parent { List<Child> c; }";

  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          { int a = 1, b = 2; }               | { int a = 1; }
          { int a = 1, b = 2; }               | { int a = 1, c = 2; }
          { int a = 1; }                      | { long a = 1; }
          { int a = 1, b = 2; }               | { int a = 1; transient int b; }
          { List<Long> a; }                   | { List<Integer> a; }
          { enum E { X, Y } E a = E.X; }      | { enum E { Y, X } E a = E.X; }
          extends Base<Long> {} class Base<T> { List<T> a; } | extends Base<Byte> {} class Base<T> { List<T> a; }
          extends Base {} class Base { int a; } | extends Base {} class Base { int a, b; }
          """)
  void bytesFromAnotherVersionAreRefused(String one, String other) throws Exception {
    List<Build> builds = List.of(item(one), item(other));
    for (int writer = 0; writer < 2; writer++) {
      Build reader = builds.get(1 - writer);
      for (String root : List.of("shop.Item", "shop.Holder")) {
        byte[] bytes = Build.write(builds.get(writer).kryo(true), builds.get(writer).create(root));
        assertThatThrownBy(() -> Build.read(reader.kryo(true), bytes))
            .isInstanceOf(KryoException.class)
            .hasMessageStartingWith("These bytes were not written by this version of shop.Item");
      }
    }
  }

  @Test
  void methodsAndTheOrderOfFieldsMayChange() throws Exception {
    Build old = item("{ int a = 1, b = 2; }");
    Build current = item("{ private int b, a; transient int c; void m() {} }");
    byte[] bytes = Build.write(old.kryo(false), old.create("shop.Item"));
    assertThat(Build.read(current.kryo(false), bytes))
        .hasFieldOrPropertyWithValue("a", 1)
        .hasFieldOrPropertyWithValue("b", 2);
  }

  @Test
  void bytesFromBeforeTheRewriteAreRefused() throws Exception {
    Project project =
        new Project(scratch).compile("package shop; class A { String s = \"hello\"; }");
    Build plain = project.load();
    byte[] bytes = Build.write(plain.kryo(false), plain.create("shop.A"));
    Build rewritten = project.rewriteAndLoad("shop.*");
    assertThatThrownBy(() -> Build.read(rewritten.kryo(false), bytes))
        .hasMessageContaining("not yet rewritten");
  }

  @Test
  void aSecondRunTouchesNothing() throws Exception {
    Project project = new Project(scratch).compile(Shapes.SOURCES).compile(PARENT, CHILD);
    Report first = project.rewrite("shop.*");
    Map<String, String> files = project.files();
    Path child = project.classes.resolve("shop/Child.class");
    Files.setLastModifiedTime(child, FileTime.fromMillis(0));

    assertThat(project.rewrite("shop.*")).isEqualTo(first);
    assertThat(project.files()).isEqualTo(files);
    assertThat(Files.getLastModifiedTime(child).toMillis()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"parent", "child"})
  void recompilingOneClassIsAsGoodAsACleanBuild(String which) throws Exception {
    boolean parent = which.equals("parent");
    Project project = new Project(scratch).compile(parent ? PARENT : WIDER_PARENT, CHILD);
    project.rewrite("shop.*");
    Build incremental = project.compile(parent ? WIDER_PARENT : CHILD).rewriteAndLoad("shop.*");
    Project cleanProject = new Project(scratch).compile(WIDER_PARENT, CHILD);
    long uid = uid(cleanProject.load(), "shop.Child");
    Build clean = cleanProject.rewriteAndLoad("shop.*");

    assertThat(Build.write(incremental.kryo(false), incremental.create("shop.Child")))
        .isEqualTo(Build.write(clean.kryo(false), clean.create("shop.Child")));
    assertThat(uid(incremental, "shop.Child")).isEqualTo(uid);
  }

  @Test
  void aClassThatIsNoLongerIncludedIsRestored() throws Exception {
    Project project = new Project(scratch).compile(PARENT, CHILD);
    Map<String, String> before = project.files();
    project.rewrite("shop.*");
    Class<?> child = project.rewriteAndLoad("nothing.*").type("shop.Child");

    assertThat(project.files()).containsOnlyKeys(before.keySet());
    assertThat(child.getInterfaces()).isEmpty();
    assertThat(child.getAnnotations()).isEmpty();
    assertThat(child.getDeclaredMethods()).isEmpty();
    assertThat(child.getDeclaredFields()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"true", "false"})
  void aParentInAJarIsWrittenAndMayNotChangeLater(boolean parentIsRewritten) throws Exception {
    String base =
        "package lib; public class Base { private int a; protected void set() { a = 4; } }";
    Project library = new Project(scratch).compile(base);
    library.rewrite(parentIsRewritten ? "lib.*" : "none");
    Project project = new Project(scratch);
    project.dependencies.add(jar(library));
    project.compile(
        "package shop; class A extends lib.Base { static A of() { A a = new A(); a.set(); return a; } }");
    Build build = project.rewriteAndLoad("shop.*");
    Object value = build.call("shop.A", "of");
    assertThat(describe(Build.roundTrip(build.kryo(false), value))).isEqualTo(describe(value));

    project.dependencies.set(1, jar(library.compile(base.replace("int a;", "int a, added;"))));
    Build upgraded = project.load();
    assertThatThrownBy(() -> Build.write(upgraded.kryo(false), upgraded.create("shop.A")))
        .isInstanceOf(KryoException.class)
        .hasMessage(
            "Cannot serialize shop.A: its fields, or those of a parent, have changed since it was"
                + " rewritten. Build it again.");
  }

  @Test
  void serialVersionUidStaysAsItWas() throws Exception {
    Project project =
        new Project(scratch)
            .compile(
                """
                package shop;
                public class All implements Serializable, Comparable<All> {
                  static final List<String> NAMES = List.of();
                  private transient int t; protected volatile long v;
                  public int compareTo(All o) { Runnable r = () -> {}; assert o != null; return 0; }
                  protected static class Inherits extends All { private Inherits() {} }
                  private static final class Final<T> implements Serializable { final T t = null; }
                  static class Declared implements Serializable { private static final long serialVersionUID = 7; }
                  static class Computed implements Serializable { static final long serialVersionUID = "a".length(); }
                  static class Ignored implements Serializable { long serialVersionUID = 7; }
                  record Rec(int a) implements Serializable {}
                }
                """);
    Build plain = project.load();
    project.rewrite("shop.*");
    Build rewritten = project.rewriteAndLoad("shop.*");
    for (Class<?> type : plain.type("shop.All").getNestMembers()) {
      assertThat(uid(rewritten, type.getName()))
          .as(type.getName())
          .isEqualTo(uid(plain, type.getName()));
    }
    assertThat(rewritten.type("shop.All$Inherits").getDeclaredField("pannier$kryo").toString())
        .startsWith("private static final");
  }

  private static long uid(Build build, String name) throws ClassNotFoundException {
    return ObjectStreamClass.lookup(build.type(name)).getSerialVersionUID();
  }

  private Path jar(Project project) throws Exception {
    Path jar = Files.createTempDirectory(scratch, "jar").resolve("lib.jar");
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", "" + jar, "-C", "" + project.classes, ".");
    return jar;
  }

  private Build item(String body) throws Exception {
    return new Project(scratch)
        .compile(
            "package shop; class Item " + body,
            "package shop; class Holder { List<Item> items = new ArrayList<>(List.of(new Item())); }")
        .rewriteAndLoad("shop.*");
  }
}
