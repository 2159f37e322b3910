package dev.pannier.engine;

import static dev.pannier.engine.Copies.copy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.ReadListener;
import java.io.EOFException;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectOutput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The primitive data that hooks write, and what happens to the part that they leave. */
@SuppressWarnings("serial")
final class HookDataTest {
  @TempDir Path folder;

  public static final class Padded implements Externalizable {
    int padding;
    List<Object> read = new ArrayList<>();

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeShort(padding);
      out.write(new byte[padding]);
      // In two halves, so that some paddings split the number between blocks.
      out.writeInt(0x80000001);
      out.writeInt(0x82030405);
      out.writeShort(-2);
      out.writeChar('\uFFFE');
      out.writeDouble(-0.5);
      out.writeUTF("ascii");
      out.writeUTF("nul\0 é \uD83D");
      out.writeBytes("one\r\ntwo\rthree");
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException {
      in.skipBytes(in.readUnsignedShort());
      read.addAll(List.of(in.readLong(), in.readShort(), in.readChar(), in.readDouble()));
      read.addAll(List.of(in.readUTF(), in.readUTF(), in.readLine(), in.readLine(), in.readLine()));
      assertThat(in.readLine()).isNull();
      assertThatThrownBy(in::readInt).isInstanceOf(EOFException.class);
    }
  }

  @Test
  void primitivesReadTheSameWhereverABlockEnds() {
    for (int padding = 960; padding < 1030; padding++) {
      Padded value = new Padded();
      value.padding = padding;

      assertThat(copy(value).read)
          .containsExactly(
              0x8000000182030405L,
              (short) -2,
              '\uFFFE',
              -0.5,
              "ascii",
              "nul\0 é \uD83D",
              "one",
              "two",
              "three");
    }
  }

  @Test
  void whatANewerHookAppendedIsReportedUnlessRetired() throws Exception {
    String type =
        """
        %s class A implements Serializable {
          private void writeObject(ObjectOutputStream out) throws Exception { out.writeInt(1); %s }
          private void readObject(ObjectInputStream in) throws Exception { in.readInt(); }
        }""";
    Version newer =
        new Version(folder, type.formatted("", "out.writeObject(2);"), "return new A();");
    Version older = new Version(folder, type.formatted("", ""), "return new A();");
    Version retired =
        new Version(folder, type.formatted("@RetiredFields(\"(unread)\")", ""), "return null;");

    assertThat(skipped(newer, older)).containsExactly("A.(unread)");
    assertThat(skipped(older, older)).isEmpty();
    assertThat(skipped(newer, retired)).isEmpty();
  }

  private static List<String> skipped(Version writer, Version reader) throws Exception {
    List<String> skipped = new ArrayList<>();
    Version.SERIALIZER.deserialize(
        Version.SERIALIZER.serialize(writer.make()),
        Object.class,
        reader.loader,
        new ReadListener() {
          @Override
          public void fieldSkipped(Class<?> type, String field) {
            skipped.add(type.getSimpleName() + "." + field);
          }
        });
    return skipped;
  }
}
