package dev.pannier.engine;

import static dev.pannier.engine.Copies.SERIALIZER;
import static dev.pannier.engine.Copies.copy;
import static dev.pannier.engine.Version.get;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.jdi.ClassNotLoadedException;
import dev.pannier.DamagedDataException;
import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.inspect.StoredMessage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The parts of an exception that no getter shows, and changes to its class. */
@SuppressWarnings({"serial", "OverrideThrowableToString", "UnsynchronizedOverridesSynchronized"})
final class ExceptionsTest {
  @TempDir Path folder;

  static class Modes extends RuntimeException {
    Object extra;

    Modes(Throwable cause, boolean suppresses, boolean writable) {
      super("modes", cause, suppresses, writable);
    }
  }

  static final class Overriding extends Exception {
    Overriding(Throwable cause) {
      super("own", cause);
    }

    @Override
    public String getMessage() {
      return "[" + super.getMessage() + "]";
    }

    @Override
    public Throwable initCause(Throwable cause) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void setStackTrace(StackTraceElement[] trace) {
      throw new UnsupportedOperationException();
    }
  }

  static final class Replaced extends Exception {
    Object writeReplace() {
      return new IllegalStateException("stand-in");
    }
  }

  private static String printed(Throwable thrown) {
    StringWriter text = new StringWriter();
    thrown.printStackTrace(new PrintWriter(text));
    return text.toString();
  }

  @Test
  void whatCanStillBeSetIsKept() {
    for (int bits = 0; bits < 8; bits++) {
      boolean suppresses = (bits & 1) != 0;
      boolean writable = (bits & 2) != 0;
      Modes original = new Modes(null, suppresses, writable);
      original.extra = (bits & 4) != 0 ? Collections.emptyList() : null;

      Modes copy = copy(original);

      assertThat(printed(copy)).isEqualTo(printed(original));
      assertThat(copy.extra).isEqualTo(original.extra);
      copy.addSuppressed(new Error());
      copy.setStackTrace(new StackTraceElement[] {new StackTraceElement("a", "b", null, 1)});
      assertThat(copy.getSuppressed()).hasSize(suppresses ? 1 : 0);
      assertThat(copy.getStackTrace()).hasSize(writable ? 1 : 0);
      assertThatThrownBy(() -> copy.initCause(new Error()))
          .isInstanceOf(IllegalStateException.class);
    }
    Error cause = new Error();
    assertThat(copy(new Throwable()).initCause(cause)).hasMessage(null).cause().isSameAs(cause);
    assertThat(copy(new IOException("text")).initCause(cause)).hasMessage("text");
  }

  @Test
  void overridesDoNotRun() {
    Overriding original = new Overriding(new IOException("cause"));

    assertThat(printed(copy(original))).isEqualTo(printed(original)).contains("[own]");
  }

  @Test
  void causeWithWriteReplaceIsReplacedOnce() {
    Replaced cause = new Replaced();

    List<Throwable> copy = SERIALIZER.copy(Arrays.asList(new Exception(cause), cause));

    assertThat(copy.get(0).getCause()).hasMessage("stand-in").isSameAs(copy.get(1));
  }

  @Test
  void cyclesThroughCausesSuppressedOnesAndFieldsClose() {
    Exception inner = new Exception("inner");
    Modes outer = new Modes(inner, true, true);
    inner.initCause(outer);
    inner.addSuppressed(outer);
    outer.extra = outer;

    Modes copy = copy(outer);

    assertThat(copy.getCause().getCause()).isSameAs(copy);
    assertThat(copy.getCause().getSuppressed()).containsExactly(copy);
    assertThat(copy.extra).isSameAs(copy);
  }

  @Test
  void longChainsAndManyMessagesKeepEveryPart() {
    Throwable chain = null;
    for (int i = 0; i < 400; i++) {
      chain = i % 2 == 0 ? new IOException("" + i, chain) : new Error("" + i, chain);
      chain.setStackTrace(new StackTraceElement[0]);
    }

    Throwable copy = copy(chain);

    for (int i = 399; i >= 0; i--, copy = copy.getCause()) {
      assertThat(copy.getMessage()).isEqualTo("" + i);
      assertThat(copy.getClass()).isEqualTo(i % 2 == 0 ? IOException.class : Error.class);
    }
    assertThat(copy).isNull();
  }

  @Test
  void classGainsAndLosesHooks() throws Exception {
    String fields = "int code = 7; List<String> notes = new ArrayList<>(List.of(\"n\"));";
    String plain = "class A extends Exception { A() { super(\"m\", new Error()); } " + fields;
    String hooks =
        """
        transient String seen;
        private void readObject(ObjectInputStream in) throws Exception {
          in.defaultReadObject();
          seen = getMessage() + code + notes + getCause();
        }
        Object readResolve() { seen += "!"; return this; }
        """;
    Version without = new Version(folder, plain + "}", "return new A();");
    Version with = new Version(folder, plain + hooks + "}", "return new A();");

    Object gained = with.read(Version.SERIALIZER.serialize(without.make()));
    Object lost = without.read(Version.SERIALIZER.serialize(with.make()));

    assertThat(get(gained, "seen")).isEqualTo("m7[n]java.lang.Error!");
    assertThat(get(lost, "notes")).isEqualTo(List.of("n"));
    assertThat((Throwable) lost).hasMessage("m").hasCauseInstanceOf(Error.class);
  }

  @Test
  void failureNamesThePathThroughCauses() {
    Modes cause = new Modes(null, true, true);
    cause.extra = Thread.currentThread();

    assertThatThrownBy(() -> SERIALIZER.serialize(new Exception(cause)))
        .hasMessageContaining("Exception.cause.extra");
  }

  @Test
  void gainedSuperclassIsToldOnceThatItHasNoData() throws Exception {
    String told = "transient int told; private void readObjectNoData() { told++; }";
    Version before =
        new Version(folder, "class K extends Exception {} class A extends K {}", "return new A();");
    Version after =
        new Version(
            folder,
            "class K extends Exception { transient int kept; private void readObjectNoData() { kept++; } }"
                + " class G extends K { "
                + told
                + " } class A extends G {}",
            "return null;");

    Object read = after.read(Version.SERIALIZER.serialize(before.make()));

    assertThat(get(read, "told")).isEqualTo(1);
    assertThat(get(read, "kept")).isEqualTo(0);
  }

  @Test
  void frameOfValuesCannotPassByAHook() {
    Throwable hooked = new UncheckedIOException(new IOException());
    byte[] real = SERIALIZER.serialize(hooked);
    Throwable plain = new Error();
    plain.setStackTrace(new StackTraceElement[0]);
    byte[] values = SERIALIZER.serialize(plain);
    ByteArrayOutputStream forged = new ByteArrayOutputStream();
    forged.write(real, 0, frameStart(real));
    forged.write(values, frameStart(values), values.length - frameStart(values));

    assertThatThrownBy(() -> SERIALIZER.deserialize(forged.toByteArray()))
        .isInstanceOf(DamagedDataException.class);
  }

  private static int frameStart(byte[] message) {
    return 3 + StoredMessage.of(message).root().definitionSize();
  }

  @Test
  void framePrintsTheSameWhateverItsLoaderIsCalled() {
    StackTraceElement frame = new StackTraceElement("app@1", "m", "2", "a.B", "c", "B.java", 3);

    assertThat(copy(frame)).hasToString(frame.toString());
  }

  @Test
  void equalFramesAreStoredOnceUnlessTheyPrintDifferently() {
    StackTraceElement real = new Throwable().getStackTrace()[0];
    StackTraceElement made =
        new StackTraceElement(
            real.getClassLoaderName(),
            real.getModuleName(),
            real.getModuleVersion(),
            real.getClassName(),
            real.getMethodName(),
            real.getFileName(),
            real.getLineNumber());
    List<StackTraceElement> frames = List.of(real, made, real, made);

    assertThat(made).isEqualTo(real).doesNotHaveToString(real.toString());
    assertThat(copy(frames)).hasToString(frames.toString());
    assertThat(SERIALIZER.serialize(frames))
        .hasSize(SERIALIZER.serialize(List.of(real, made)).length + 4);
  }

  @Test
  void anExceptionOfTheJdksToolsIsTreatedLikeItsOthers() {
    ObjectSerializer serializer = Pannier.builder().allow("com.sun.jdi.*").build();
    ClassNotLoadedException copy = serializer.copy(new ClassNotLoadedException("a.B", "not yet"));
    assertThat(copy.className()).isEqualTo("a.B");
    assertThat(copy).hasMessage("not yet");
  }
}
