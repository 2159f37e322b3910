package dev.pannier.maven;

import static dev.pannier.maven.Graph.describe;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.io.ByteBufferInput;
import com.esotericsoftware.kryo.io.ByteBufferOutput;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.DefaultSerializers.KryoSerializableSerializer;
import com.esotericsoftware.kryo.util.ListReferenceResolver;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.objenesis.instantiator.ObjectInstantiator;
import org.objenesis.instantiator.basic.ConstructorInstantiator;
import org.objenesis.strategy.StdInstantiatorStrategy;

/** Every shape must come back from rewritten classes as it does from untouched ones. */
final class SameAsFieldSerializerTest {
  private static Build plain;
  private static Build rewritten;
  private static Report report;

  @BeforeAll
  static void build(@TempDir Path scratch) throws Exception {
    Project project = new Project(scratch).compile(Shapes.SOURCES);
    plain = project.load();
    report = project.rewrite("shop.*");
    rewritten = project.load();
  }

  static Stream<Arguments> samples() throws ClassNotFoundException {
    return Arrays.stream(plain.type("shop.Samples").getDeclaredMethods())
        .filter(method -> method.getParameterCount() == 0)
        .map(Method::getName)
        .sorted()
        .flatMap(
            name ->
                Stream.of(true, false)
                    .filter(references -> references || !name.startsWith("cycle"))
                    .map(references -> Arguments.of(name, references)));
  }

  @Test
  void theShapesAreReallyRewritten() throws Exception {
    assertThat(report.warnings()).isEmpty();
    assertThat(report.lines().stream().filter(line -> line.startsWith("Skipped")))
        .allMatch(line -> line.contains("Color") || line.contains("Priced"));
    for (String line : report.lines()) {
      if (line.startsWith("Rewrote")) {
        Class<?> type = rewritten.type(line.replaceAll("Rewrote (\\S+?)( with.*|\\.)$", "$1"));
        assertThat(rewritten.kryo(false).getSerializer(type).getClass().getName())
            .isEqualTo(type.getName() + "$PannierKryoSerializer");
      }
    }
    assertThat(rewritten.create("shop.Model$Order")).isInstanceOf(KryoSerializable.class);
  }

  @ParameterizedTest
  @MethodSource("samples")
  void roundTrip(String name, boolean references) throws Exception {
    assertThat(describe(Build.roundTrip(rewritten.kryo(references), sample(rewritten, name))))
        .isEqualTo(expected(name, references));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void throughTheInterface(String name, boolean references) throws Exception {
    Kryo kryo = rewritten.kryo(references);
    for (Class<?> type : rewritten.type("shop.Model").getDeclaredClasses()) {
      if (Arrays.asList(type.getInterfaces()).contains(KryoSerializable.class)) {
        kryo.register(type, new KryoSerializableSerializer());
      }
    }
    assertThat(describe(Build.roundTrip(kryo, sample(rewritten, name))))
        .isEqualTo(expected(name, references));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void everyKindOfBufferHoldsTheSameBytes(String name, boolean references) throws Exception {
    Kryo kryo = rewritten.kryo(references);
    Object value = sample(rewritten, name);
    byte[] bytes = Build.write(kryo, value);

    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    try (Output tiny = new Output(stream, 16)) {
      kryo.writeClassAndObject(tiny, value);
    }
    ByteBufferOutput buffer = new ByteBufferOutput(16, -1);
    kryo.writeClassAndObject(buffer, value);
    assertThat(stream.toByteArray()).isEqualTo(bytes).isEqualTo(buffer.toBytes());

    Input tiny = new Input(new ByteArrayInputStream(bytes), 16);
    assertThat(describe(kryo.readClassAndObject(tiny)))
        .isEqualTo(describe(kryo.readClassAndObject(new ByteBufferInput(bytes))))
        .isEqualTo(expected(name, references));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void otherStrategies(String name, boolean references) throws Exception {
    assertThat(withOtherStrategies(rewritten, name, references))
        .isEqualTo(withOtherStrategies(plain, name, references));
  }

  private static String withOtherStrategies(Build build, String name, boolean references)
      throws Exception {
    Kryo kryo = build.kryo(false);
    kryo.setInstantiatorStrategy(
        new StdInstantiatorStrategy() {
          @Override
          public <T> ObjectInstantiator<T> newInstantiatorOf(Class<T> type) {
            // The JDK's collections do not work without their constructors.
            return type.getName().startsWith("java.")
                ? new ConstructorInstantiator<>(type)
                : super.newInstantiatorOf(type);
          }
        });
    kryo.setOptimizedGenerics(false);
    if (references) {
      kryo.setReferenceResolver(new ListReferenceResolver());
    }
    return describe(Build.roundTrip(kryo, sample(build, name)));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void copy(String name, boolean references) throws Exception {
    assertThat(describe(rewritten.kryo(references).copy(sample(rewritten, name))))
        .isEqualTo(describe(plain.kryo(references).copy(sample(plain, name))));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void truncatedBytesAreRefused(String name, boolean references) throws Exception {
    Kryo kryo = rewritten.kryo(references);
    byte[] bytes = Build.write(kryo, sample(rewritten, name));
    for (int length = 0; length < bytes.length; length += 1 + bytes.length / 40) {
      byte[] truncated = Arrays.copyOf(bytes, length);
      assertThatThrownBy(() -> Build.read(kryo, truncated)).isInstanceOf(KryoException.class);
    }
  }

  private static String expected(String name, boolean references) throws Exception {
    return describe(Build.roundTrip(plain.kryo(references), sample(plain, name)));
  }

  private static Object sample(Build build, String name) throws Exception {
    return build.call("shop.Samples", name);
  }
}
