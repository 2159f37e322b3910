package dev.pannier.internal.engine.hooks;

import static java.io.ObjectStreamConstants.STREAM_MAGIC;
import static java.io.ObjectStreamConstants.STREAM_VERSION;
import static java.io.ObjectStreamConstants.TC_CLASSDESC;
import static java.io.ObjectStreamConstants.TC_ENDBLOCKDATA;
import static java.io.ObjectStreamConstants.TC_NULL;
import static java.io.ObjectStreamConstants.TC_STRING;

import dev.pannier.internal.engine.schema.Definition;
import dev.pannier.internal.engine.schema.Definitions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the JDK's class descriptors, which have no public constructor, by having it parse them. */
final class Descriptors {
  private Descriptors() {}

  static ObjectStreamClass of(String name, long uid, int flags, List<Definition.Field> fields) {
    try {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      DataOutputStream out = new DataOutputStream(bytes);
      out.writeShort(STREAM_MAGIC);
      out.writeShort(STREAM_VERSION);
      out.writeByte(TC_CLASSDESC);
      out.writeUTF(name);
      out.writeLong(uid);
      out.writeByte(flags);
      out.writeShort(fields.size());
      for (Definition.Field field : fields) {
        out.writeByte(field.kind().type().descriptorString().charAt(0));
        out.writeUTF(field.name());
        if (!field.kind().isPrimitive()) {
          out.writeByte(TC_STRING);
          out.writeUTF(Object.class.descriptorString());
        }
      }
      out.writeByte(TC_ENDBLOCKDATA);
      out.writeByte(TC_NULL);
      return new Parser(bytes.toByteArray()).parse();
    } catch (IOException | ClassNotFoundException e) {
      throw Definitions.malformed();
    }
  }

  private static final class Parser extends ObjectInputStream {
    private @Nullable ObjectStreamClass parsed;

    Parser(byte[] bytes) throws IOException {
      super(new ByteArrayInputStream(bytes));
      setObjectInputFilter(info -> ObjectInputFilter.Status.ALLOWED);
    }

    ObjectStreamClass parse() throws IOException, ClassNotFoundException {
      readObject();
      if (parsed != null) {
        return parsed;
      }
      throw new IOException("No descriptor was read");
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass descriptor) throws ClassNotFoundException {
      parsed = descriptor;
      throw new ClassNotFoundException();
    }
  }
}
