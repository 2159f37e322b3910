package dev.pannier.engine;

import static dev.pannier.engine.Version.get;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.IncompatibleClassException;
import java.io.InvalidObjectException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes that could leave a field blank without anyone's notice. */
final class HierarchyChangesTest {
  @TempDir Path folder;

  private Object read(String before, String after) throws Exception {
    byte[] bytes =
        Version.SERIALIZER.serialize(new Version(folder, before, "return new A();").make());
    return new Version(folder, after, "return null;").read(bytes);
  }

  @Test
  void renameIsFollowedWhenItsNewNameIsStoredForAnotherField() throws Exception {
    Object read =
        read(
            "class P { private int id = 1; } class A extends P { int key = 2, a = 3, b = 4; }",
            """
            class P { private int id; }
            class A extends P {
              @FormerName("key") int id; @FormerName("a") int b; @FormerName("b") int c;
            }""");
    assertThat(get(read, "id")).isEqualTo(2);
    assertThat(get(read, "b")).isEqualTo(3);
    assertThat(get(read, "c")).isEqualTo(4);
  }

  @Test
  void fieldsMovePastAHookThatUsesReadFields() throws Exception {
    Object read =
        read(
            "class P implements Serializable { int down = 1; } class A extends P { int up = 2; }",
            """
            class P implements Serializable { int up; }
            class A extends P {
              int down;
              private void readObject(ObjectInputStream in) throws Exception {
                down = in.readFields().get("down", -1);
              }
            }""");
    assertThat(get(read, "down")).isEqualTo(1);
    assertThat(get(read, "up")).isEqualTo(2);
  }

  @Test
  void fieldsThatOnlyALostHookCouldReadAreAnError() {
    String before =
        """
        class A implements Serializable {
          int x = 1;
          private void writeObject(ObjectOutputStream out) throws Exception { out.writeInt(x); }
          private void readObject(ObjectInputStream in) throws Exception { x = in.readInt(); }
        }""";
    String defaults =
        "private void readObject(ObjectInputStream in) throws Exception { in.defaultReadObject(); }";
    for (String hook : new String[] {"", defaults}) {
      assertThatThrownBy(
              () -> read(before, "class A implements Serializable { int x; " + hook + "}"))
          .isInstanceOf(IncompatibleClassException.class)
          .hasMessageContaining("app.A.x");
    }
  }

  @Test
  void anotherJdkCollectionAsSuperclassIsAnError() {
    String[][] changes = {
      {"extends HashSet<String>", "extends TreeSet<String>"},
      {"extends ArrayList<String>", "extends Vector<String>"},
      {"extends LinkedList<String>", "implements Serializable"},
      {"implements Serializable", "extends HashSet<String>"}
    };
    for (String[] change : changes) {
      assertThatThrownBy(() -> read("class A " + change[0] + " {}", "class A " + change[1] + " {}"))
          .isInstanceOf(IncompatibleClassException.class)
          .hasMessageContaining("java.util.");
    }
  }

  @Test
  void formerNameIsFoundInAJarThatListsNoFolders() throws Exception {
    byte[] bytes =
        Version.SERIALIZER.serialize(
            new Version(folder, "class A { int x = 3; }", "return new A();").make());
    Version today =
        new Version(folder, "@FormerName(\"app.A\") class B { int x; }", "return null;");
    Path jar = folder.resolve("app.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), new Manifest())) {
      out.putNextEntry(new JarEntry("app/B.class"));
      Files.copy(Path.of(today.loader.getResource("app/B.class").toURI()), out);
    }
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {jar.toUri().toURL()}, getClass().getClassLoader())) {
      assertThat(get(Version.SERIALIZER.deserialize(bytes, loader), "x")).isEqualTo(3);
    }
  }

  @Test
  void aMapMayBecomeLinked() throws Exception {
    assertThat(
            read(
                "class A extends HashMap<Integer, Integer> { { put(1, 2); } }",
                "class A extends LinkedHashMap<Integer, Integer> {}"))
        .hasToString("{1=2}");
  }

  @Test
  void aCollectionThatGainsOverridesIsFilledWithoutThem() throws Exception {
    Object cache =
        read(
            "class A extends LinkedHashMap<Integer, Integer> { { put(3, 4); put(1, 2); } }",
            """
      class A extends LinkedHashMap<Integer, Integer> {
        int limit;
        protected boolean removeEldestEntry(Map.Entry<Integer, Integer> e) { return size() > limit; }
      }""");
    Object readOnly =
        read(
            "class A extends ArrayList<Integer> { { add(1); } }",
            "class A extends ArrayList<Integer> { public boolean add(Integer i) { throw new Error(); } }");
    assertThat(List.of(cache, readOnly)).hasToString("[{3=4, 1=2}, [1]]");
  }

  @Test
  void aCollectionThatGainsOverridesKeepsItsCycles() throws Exception {
    Object map =
        read(
            "class A extends HashMap<String, Object> { { put(\"up\", List.of(this)); } }",
            "class A extends HashMap<String, Object> { public Object put(String k, Object v) { throw new Error(); } }");
    assertThat(((List<?>) ((Map<?, ?>) map).get("up")).get(0) == map).isTrue();
  }

  @Test
  void anAddedFieldNeverPointsAtAnotherInstance() throws Exception {
    String[][] changes = {
      {"ArrayList<String>", "List<String> added = Collections.unmodifiableList(this);"},
      {
        "Exception",
        "class Inner {} Object added = new Inner() { public String toString() { return getMessage(); } };"
      },
      {"Exception", "Runnable added = this::printStackTrace;"}
    };
    for (String[] change : changes) {
      String head = "class A extends " + change[0];
      assertThatThrownBy(() -> read(head + " {}", head + " { " + change[1] + " }"))
          .isInstanceOf(IncompatibleClassException.class)
          .hasMessageContaining("app.A.added")
          .hasMessageContaining("whenFieldMissing");
    }
    Object independent =
        read(
            "class A extends Exception {}",
            "class A extends Exception { Object added = List.of(1); }");
    assertThat(get(independent, "added")).isEqualTo(List.of(1));
  }

  @Test
  void aCollectionThatGainsAHookHasItsMembersWhenThatRuns() throws Exception {
    Object read =
        read(
            "class A extends ArrayList<Integer> { int step = 10; { add(1); } }",
            """
      class A extends ArrayList<Integer> {
        int step;
        private void readObject(ObjectInputStream in) throws Exception {
          in.defaultReadObject(); add(get(0) + step);
        }
      }""");
    assertThat(read).hasToString("[1, 11]");
  }

  @Test
  void sortedSetFollowsAReorderedEnum() throws Exception {
    String holder = " class A { Set<E> set = new TreeSet<>(List.of(E.values())); }";
    assertThat(get(read("enum E { X, Y, Z }" + holder, "enum E { Z, X, Y }" + holder), "set"))
        .hasToString("[Z, X, Y]");
  }

  /** The writer met the collection first. Without that field, a reader meets a member first. */
  @Test
  void cycleEnteredElsewhereNeverLosesMembersSilently() throws Exception {
    String classes =
        """
        class Bag extends HashSet<M> {}
        class M implements Comparable<M> {
          Object home; List<String> name = new ArrayList<>(); int key;
          public int compareTo(M other) { return %s; }
          public int hashCode() { return %s; }
          public boolean equals(Object other) { return hashCode() == other.hashCode(); }
        }
        class A { %s M member; }""";
    String make =
        """
        A a = new A(); Collection<M> home = new %s();
        for (int i = 0; i < 2; i++) {
          M m = new M(); m.home = home; m.name.add("" + i); m.key = i; home.add(m); a.member = m;
        }
        a.all = home; return a;""";
    String[] late = {
      "name.get(0).compareTo(other.name.get(0))", "name == null ? 48 + 31 : name.hashCode()"
    };
    String[] early = {"key - other.key", "key"};
    for (String home : new String[] {"java.util.concurrent.PriorityBlockingQueue<M>", "Bag"}) {
      for (String[] by : new String[][] {late, early}) {
        Version before =
            new Version(
                folder, classes.formatted(by[0], by[1], "Object all;"), make.formatted(home));
        Version after = new Version(folder, classes.formatted(by[0], by[1], ""), "return null;");
        byte[] bytes = Version.SERIALIZER.serialize(before.make());

        if (by == late) {
          assertThatThrownBy(() -> after.read(bytes))
              .isInstanceOf(IncompatibleClassException.class)
              .hasMessageContaining("Put the field back");
        } else {
          assertThat((Collection<?>) get(after.read(bytes), "member", "home")).hasSize(2);
        }
      }
    }
  }

  @Test
  void fieldNeverArrivesWithoutTheHookThatChecksIt() {
    String check =
        "int n; private void readObject(ObjectInputStream in) throws Exception { throw new InvalidObjectException(\"n\"); }";
    String before = "class P { int n = -1; } class A extends P {}";

    assertThatThrownBy(() -> read(before, "class A implements Serializable { " + check + " }"))
        .hasCauseInstanceOf(InvalidObjectException.class);
    assertThatThrownBy(
            () ->
                read(
                    before,
                    "class Q implements Serializable { " + check + " } class A extends Q {}"))
        .hasCauseInstanceOf(InvalidObjectException.class);
  }
}
