package dev.pannier.engine;

import static dev.pannier.engine.Version.get;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.*;
import java.io.IOException;
import java.nio.file.Path;
import java.util.*;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ClassChangesTest {
  @TempDir Path folder;

  private byte[] stored(String classes, String make) throws Exception {
    return Version.SERIALIZER.serialize(new Version(folder, classes, make).make());
  }

  private Version today(String classes) throws IOException {
    return new Version(folder, classes, "return null;");
  }

  @Test
  void addedFieldGetsItsInitializerOrWhatTheBuilderSays() throws Exception {
    byte[] bytes = stored("class A { int kept = 1; }", "A a = new A(); a.kept = 2; return a;");
    Version today = today("class A { int kept = 1; String added = \"initial\"; long count; }");
    Class<?> type = today.type("A");

    assertThat(get(today.read(bytes), "kept")).isEqualTo(2);
    assertThat(get(today.read(bytes), "added")).isEqualTo("initial");
    ObjectSerializer supplying = Version.builder().whenFieldMissing(type, "count", () -> 7).build();
    assertThat(get(supplying.deserialize(bytes, type, today.loader), "count")).isEqualTo(7L);
    ObjectSerializer demanding = Version.builder().requireField(type, "count").build();
    assertThatThrownBy(() -> demanding.deserialize(bytes, today.loader))
        .isInstanceOf(IncompatibleClassException.class)
        .hasMessage("Field app.A.count is required, but the message was written without it");
  }

  @Test
  void recordGainsLosesAndConvertsComponents() throws Exception {
    byte[] bytes =
        stored(
            "record A(String kept, int gone, int wide, Long box) {}",
            "return new A(\"k\", 1, 2, 3L);");
    Version today =
        today("record A(String added, double more, int box, long wide, String kept) {}");
    assertThat(today.read(bytes)).hasToString("A[added=null, more=0.0, box=3, wide=2, kept=k]");
    ObjectSerializer supplying =
        Version.builder().whenFieldMissing(today.type("A"), "more", () -> 1.5).build();
    assertThat(get(supplying.deserialize(bytes, today.loader), "more")).isEqualTo(1.5);
  }

  @Test
  void classBecomesARecordAndBack() throws Exception {
    String plain = "class B { int id = 4; } class A extends B { String name = \"n\"; }";
    String record = "record A(int id, String name) {}";
    assertThat(today(record).read(stored(plain, "return new A();"))).hasToString("A[id=4, name=n]");
    assertThat(get(today(plain).read(stored(record, "return new A(5, \"m\");")), "id"))
        .isEqualTo(5);
  }

  @Test
  void numbersAreConvertedOnlyWhereTheyFit() throws Exception {
    Version old =
        new Version(
            folder,
            "class A { long a; int b; Integer c; double d; long e; }",
            """
            A[] all = {new A(), new A(), new A(), new A(), new A()};
            for (A a : all) { a.a = 7; a.b = 8; a.c = 9; a.d = 10; a.e = 11; }
            all[1].a = 1L << 40; all[2].c = null; all[3].d = 0.5; all[4].e = (1L << 53) + 1;
            return all;""");
    Version today = today("class A { short a; Long b; byte c; int d; double e; }");
    Object[] values = (Object[]) old.make();

    Object copy = today.read(Version.SERIALIZER.serialize(values[0]));
    assertThat(
            List.of(get(copy, "a"), get(copy, "b"), get(copy, "c"), get(copy, "d"), get(copy, "e")))
        .containsExactly((short) 7, 8L, (byte) 9, 10, 11.0);
    assertThatThrownBy(() -> today.read(Version.SERIALIZER.serialize(values[1])))
        .isInstanceOf(IncompatibleClassException.class)
        .hasMessage(
            "Field app.A.a has the type short, but the stored java.lang.Long does not fit it."
                + " Change the type back, or give the field a new name (at A.a)");
    for (int i = 2; i < values.length; i++) {
      byte[] bytes = Version.SERIALIZER.serialize(values[i]);
      assertThatThrownBy(() -> today.read(bytes))
          .hasMessageEndingWith("(at A." + (char) ('a' + i) + ")");
    }
  }

  @Test
  void changedElementTypeIsAnErrorNotAPollutedList() throws Exception {
    byte[] bytes =
        stored(
            "class A { Map<String, List<String>> m = Map.of(\"k\", List.of(\"v\")); }",
            "return new A();");
    assertThat(get(today("class A { Map<String, ? extends Collection<?>> m; }").read(bytes), "m"))
        .isEqualTo(Map.of("k", List.of("v")));
    Version changed = today("class A { Map<String, List<Integer>> m; }");
    assertThatThrownBy(() -> changed.read(bytes))
        .isInstanceOf(IncompatibleClassException.class)
        .hasMessageContaining("app.A.m")
        .hasMessageContaining("holds a java.lang.String");
  }

  @Test
  void objectFirstWrittenInsideARemovedFieldIsBuiltOnDemand() throws Exception {
    String node = "enum E { X, Y } class N { N next; N previous; E e = E.Y; Set<N> set; }";
    byte[] bytes =
        stored(
            node
                + "class Gone { Object o; } class A { Gone a = new Gone(); N b; N c; E d = E.X; Object z; }",
            """
            A a = new A(); N first = new N(); N last = first;
            for (int i = 0; i < 20_000; i++) { last.next = new N(); last.next.previous = last; last = last.next; }
            last.set = new HashSet<>(Set.of(first, last));
            a.a.o = first; a.b = last; a.c = first; a.z = List.of(new N(), last);
            return a;""");
    Object copy = today(node + "class A { N b; N c; E d; Object z; }").read(bytes);

    Object last = get(copy, "c");
    int links = 0;
    for (; get(last, "next") != null; links++) {
      assertThat(get(last, "next", "previous") == last).isTrue();
      last = get(last, "next");
    }
    assertThat(links).isEqualTo(20_000);
    assertThat(get(copy, "b") == last && ((List<?>) get(copy, "z")).get(1) == last).isTrue();
    assertThat(((Set<?>) get(last, "set")).containsAll(List.of(last, get(copy, "c")))).isTrue();
    assertThat(get(last, "e") + " " + get(copy, "d")).isEqualTo("Y X");
  }

  @Test
  void skippedFieldsAreReportedUnlessRetired() throws Exception {
    byte[] bytes = stored("class A { int a; Object b; String c; }", "return new A();");
    Version today = today("@RetiredFields(\"a\") class A {}");
    List<String> skipped = new ArrayList<>();
    ReadListener listener =
        new ReadListener() {
          @Override
          public void fieldSkipped(Class<?> type, String field) {
            skipped.add(type.getName() + "." + field);
          }
        };
    ObjectSerializer serializer = Version.builder().retiredField(today.type("A"), "c").build();
    serializer.deserialize(bytes, Object.class, today.loader, listener);
    serializer.deserialize(bytes, Object.class, today.loader, listener);
    assertThat(skipped).containsExactly("app.A.b", "app.A.b");
  }

  @Test
  void enumConstantsGoByName() throws Exception {
    byte[] bytes = stored("enum E { A, B, C }", "return List.of(E.A, E.B, EnumSet.of(E.C));");
    assertThat(today("enum E { Z, C, @FormerName(\"B\") Y, A }").read(bytes))
        .hasToString("[A, Y, [C]]");
    Version without = today("enum E { A, C }");
    assertThatThrownBy(() -> without.read(bytes))
        .isInstanceOf(IncompatibleClassException.class)
        .hasMessageStartingWith("Enum app.E has no constant B.")
        .hasMessageEndingWith("(at List[1])");
  }

  @Test
  void renamesAreFollowed() throws Exception {
    byte[] bytes =
        stored(
            "class Old { String name = \"n\"; }",
            "return List.of(new Old[] {new Old()}, 1, Old.class);");
    Version annotated =
        today(
            "@FormerName(\"app.Old\") class New { @FormerName(\"name\") String title; String name; }");
    List<?> copy = (List<?>) annotated.read(bytes);
    Object renamed = ((Object[]) copy.get(0))[0];
    assertThat(Arrays.asList(get(renamed, "title"), get(renamed, "name")))
        .containsExactly("n", null);
    assertThat(copy.get(2)).isEqualTo(annotated.type("New"));

    Version bare = today("class New { String title; }");
    assertThatThrownBy(() -> bare.read(bytes))
        .isInstanceOf(UnavailableClassException.class)
        .hasMessageStartingWith("Class app.Old was not found");
    ObjectSerializer told =
        Version.builder()
            .renamedClass("app.Old", bare.type("New"))
            .renamedField(bare.type("New"), "name", "title")
            .build();
    List<Object[]> toldCopy = told.deserialize(bytes, bare.loader);
    assertThat(get(toldCopy.get(0)[0], "title")).isEqualTo("n");
  }

  @Test
  void changedSerialVersionUidIsAnErrorUnlessWaived() throws Exception {
    String source =
        "class A implements Serializable { static final long serialVersionUID = %d; int n = 3; }";
    byte[] bytes = stored(source.formatted(1), "return new A();");
    Version today = today(source.formatted(2));
    assertThatThrownBy(() -> today.read(bytes))
        .isInstanceOf(IncompatibleClassException.class)
        .hasMessageContaining("has serialVersionUID 2, but was stored with 1");
    ObjectSerializer waiving = Version.builder().ignoreSerialVersionUid(today.type("A")).build();
    assertThat(get(waiving.deserialize(bytes, today.loader), "n")).isEqualTo(3);
  }

  @Test
  void classGainsAndLosesHooks() throws Exception {
    String plain = "class A implements Serializable { int old = 3; }";
    String hooked =
        """
        class B implements Serializable { String told; private void readObjectNoData() { told = "yes"; } }
        class A extends B {
          int old = 4; transient long twice;
          private void writeObject(ObjectOutputStream out) throws IOException { out.defaultWriteObject(); out.writeObject(new int[1]); }
          private void readObject(ObjectInputStream in) throws Exception { twice = 2 * in.readFields().get("old", 0L); }
        }""";
    Object gained = today(hooked).read(stored(plain, "return new A();"));
    assertThat(List.of(get(gained, "twice"), get(gained, "told"))).containsExactly(6L, "yes");
    assertThat(get(today(plain).read(stored(hooked, "return new A();")), "old")).isEqualTo(4);
  }

  @Test
  void subclassOfAJdkClassChangesLikeAnyOther() throws Exception {
    byte[] bytes =
        stored(
            "class Old extends Exception { int code = 4; String gone = \"g\"; String name = \"n\"; Old() { super(\"m\"); } }",
            "return new Old();");
    Object copy =
        today(
                """
                class Base extends Exception { long code; }
                @FormerName("app.Old") class New extends Base { @FormerName("name") String title; int added = 9; }""")
            .read(bytes);
    assertThat(List.of(get(copy, "code"), get(copy, "title"), get(copy, "added")))
        .containsExactly(4L, "n", 9);
    assertThat((Exception) copy).hasMessage("m");
  }

  @Test
  void subclassOfAJdkClassLosesAFieldWithItsClass() throws Exception {
    byte[] bytes =
        stored(
            "class Gone { Object o; } class A extends ArrayList<Object> { Gone gone = new Gone(); Object kept; Object last; String s = \"s\"; }",
            "A a = new A(); a.add(a.last = new Date(1)); a.gone.o = a.kept = new Object[] {a}; return a;");
    List<?> copy =
        (List<?>)
            today("class A extends ArrayList<Object> { Object kept; Object last; String s; }")
                .read(bytes);
    assertThat(copy.get(0)).isEqualTo(new Date(1)).isSameAs(get(copy, "last"));
    assertThat(((Object[]) get(copy, "kept"))[0]).isSameAs(copy);
    assertThat(get(copy, "s")).isEqualTo("s");
  }

  @Test
  void wideClassesAndManyClasses() throws Exception {
    StringBuilder classes = new StringBuilder("class Wide {");
    for (int i = 0; i < 700; i++) {
      classes.append(" long n%1$d = %1$d; Object o%1$d = new C%2$d();".formatted(i, i % 300));
    }
    classes.append("}");
    for (int i = 0; i < 300; i++) {
      classes.append(" class C%1$d { int n = %1$d; }".formatted(i));
    }
    Version version = new Version(folder, classes.toString(), "return new Wide();");
    Object copy = version.read(Version.SERIALIZER.serialize(version.make()));
    assertThat(List.of(get(copy, "n699"), get(copy, "o699", "n"), get(copy, "o299", "n")))
        .containsExactly(699L, 99, 299);
  }
}
