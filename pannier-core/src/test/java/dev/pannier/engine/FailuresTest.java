package dev.pannier.engine;

import static dev.pannier.engine.Copies.SERIALIZER;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.*;
import java.io.*;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import java.util.Currency;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@SuppressWarnings("serial")
final class FailuresTest {
  @TempDir Path folder;

  static final class Weak extends WeakReference<String> implements Serializable {
    Weak(String referent) {
      super(referent);
    }
  }

  static final class Unread implements Serializable {
    String name = "n";

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeObject(name);
    }
  }

  @Test
  void valueThatWouldComeBackBlankIsRefused() {
    assertThatThrownBy(() -> SERIALIZER.serialize(new Weak("x")))
        .isInstanceOf(SerializationException.class)
        .hasMessageContaining("java.lang.ref.");
    assertThatThrownBy(() -> SERIALIZER.serialize(new Unread()))
        .isInstanceOf(SerializationException.class)
        .hasMessageContaining("Call defaultWriteObject");
  }

  public static final class Asserting implements Externalizable {
    public Asserting() {}

    @Override
    public void writeExternal(ObjectOutput out) {}

    @Override
    public void readExternal(ObjectInput in) {
      throw new AssertionError("secret");
    }
  }

  @Test
  void errorFromAHookIsReportedWithItsPath() {
    assertThatThrownBy(() -> SERIALIZER.copy(List.of(new Asserting())))
        .isInstanceOf(SerializationException.class)
        .hasMessageContaining("[0]")
        .hasMessageNotContaining("secret");
  }

  @Test
  void missingTypeOfAFieldIsAMissingClass() throws Exception {
    String classes = "class Gone {} class B { Gone gone; } class A { Object b = new B(); }";
    byte[] bytes =
        Version.SERIALIZER.serialize(new Version(folder, classes, "return new A();").make());
    Version today = new Version(folder, classes, "return null;");
    Files.delete(Path.of(today.loader.getResource("app/Gone.class").toURI()));

    assertThatThrownBy(() -> today.read(bytes))
        .isInstanceOfSatisfying(
            UnavailableClassException.class,
            e -> {
              assertThat(e.className()).isEqualTo("app.Gone");
              assertThat(e.path()).isEqualTo("A.b");
            });
  }

  static final class Failed extends RuntimeException {
    final Object worker = Thread.currentThread();
  }

  @Test
  void pathLeadsIntoTheFieldsOfAnException() {
    assertThatThrownBy(() -> SERIALIZER.serialize(new Failed()))
        .hasMessageEndingWith("(at Failed.worker)");
  }

  @Test
  void offsetMayBeExpectedAsAnyOfItsSupertypes() {
    Object offset =
        SERIALIZER.deserialize(SERIALIZER.serialize(ZoneOffset.UTC), TemporalAccessor.class);
    assertThat(offset).isEqualTo(ZoneOffset.UTC);
  }

  static final class Team {
    final Set<Player> players = new HashSet<>();

    @Override
    public boolean equals(Object other) {
      return other instanceof Team team && players.equals(team.players);
    }

    @Override
    public int hashCode() {
      return players.hashCode();
    }
  }

  record Player(Team team) {}

  @Test
  void setThatNoReaderCouldFillIsRefused() {
    Team team = new Team();
    team.players.add(new Player(team));
    assertThatThrownBy(() -> SERIALIZER.serialize(team))
        .isInstanceOf(SerializationException.class)
        .hasMessageContaining("out of hashCode")
        .hasMessageEndingWith("(at Team.players)");
  }

  @Test
  void currencyOfANewerJdkIsNotDamage() {
    String message = new String(SERIALIZER.serialize(Currency.getInstance("EUR")), ISO_8859_1);
    assertThatThrownBy(
            () -> SERIALIZER.deserialize(message.replace("EUR", "QQQ").getBytes(ISO_8859_1)))
        .isInstanceOf(IncompatibleClassException.class);
  }
}
