package dev.pannier.maven.template;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.ReferenceResolver;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Writes an {@code ArrayList} that is declared to hold a rewritten class, calling that class's code
 * directly and giving its fingerprint once. Each such class has a copy, so that the JIT can inline.
 *
 * <pre>
 * list    = size (varint), then each element
 * element = OTHER, then whatever Kryo writes for a class and object, or for null
 *         | FIRST, fingerprint, fields
 *         | NEXT, fields
 *         | SEEN, reference id (varint)
 * </pre>
 */
@SuppressWarnings("NonApiType") // The exact class is the point.
public final class SubjectListSerializer extends Serializer<ArrayList<Object>> {
  /** Used by rewritten classes in any package. */
  public static final Serializer<ArrayList<Object>> INSTANCE = new SubjectListSerializer();

  private static final byte OTHER = 0;
  private static final byte FIRST = 1;
  private static final byte NEXT = 2;
  private static final byte SEEN = 3;

  private SubjectListSerializer() {}

  @Override
  public void write(Kryo kryo, Output output, ArrayList<Object> list) {
    ReferenceResolver references = references(kryo);
    int size = list.size();
    output.writeVarInt(size, true);
    boolean started = false;
    for (int i = 0; i < size; i++) {
      Object element = list.get(i);
      // The class is looked up late because it need not be registered if only subclasses occur.
      if (element == null
          || element.getClass() != Subject.class
          || (!started && !(kryo.getSerializer(Subject.class) instanceof SubjectSerializer))) {
        output.writeByte(OTHER);
        kryo.writeClassAndObject(output, element);
        continue;
      }
      if (references != null) {
        int id = references.getWrittenId(element);
        if (id != -1) {
          output.writeByte(SEEN);
          output.writeVarInt(id, true);
          continue;
        }
        references.addWrittenObject(element);
      }
      if (started) {
        output.writeByte(NEXT);
      } else {
        SubjectSerializer.requireExactly(Subject.class);
        output.writeByte(FIRST);
        output.writeInt(Constants.fingerprint());
        started = true;
      }
      Subject.writeFields((Subject) element, kryo, output);
    }
  }

  @Override
  public ArrayList<Object> read(Kryo kryo, Input input, Class<? extends ArrayList<Object>> type) {
    ReferenceResolver references = references(kryo);
    int size = input.readVarInt(true);
    ArrayList<Object> list = ObjectField.newList(kryo, size);
    boolean started = false;
    boolean plainly = false;
    for (int i = 0; i < size; i++) {
      byte tag = input.readByte();
      if (tag == FIRST) {
        SubjectSerializer.requireExactly(Subject.class);
        SubjectSerializer.readFingerprint(input);
        plainly = SubjectSerializer.constructsPlainly(kryo);
        started = true;
      } else if (tag != NEXT || !started) {
        list.add(readIndirect(kryo, input, tag, references));
        continue;
      }
      list.add(readElement(kryo, input, plainly, references));
    }
    return list;
  }

  private static Subject readElement(
      Kryo kryo, Input input, boolean plainly, @Nullable ReferenceResolver references) {
    Subject blank = SubjectSerializer.newBlank(kryo, plainly);
    int id = 0;
    if (references != null) {
      id = references.nextReadId(Subject.class);
      if (blank != null) {
        references.setReadObject(id, blank);
      }
    }
    Subject element = Subject.readFields(blank, kryo, input);
    if (Constants.isRecord() && references != null) {
      references.setReadObject(id, element);
    }
    return element;
  }

  private static @Nullable Object readIndirect(
      Kryo kryo, Input input, byte tag, @Nullable ReferenceResolver references) {
    if (tag == OTHER) {
      return kryo.readClassAndObject(input);
    }
    if (tag != SEEN || references == null) {
      throw Fields.damaged();
    }
    Subject seen = (Subject) references.getReadObject(Subject.class, input.readVarInt(true));
    if (seen == null) {
      throw Fields.cycleThrough(Subject.class);
    }
    return seen;
  }

  private static @Nullable ReferenceResolver references(Kryo kryo) {
    return kryo.getReferences() && kryo.getReferenceResolver().useReferences(Subject.class)
        ? kryo.getReferenceResolver()
        : null;
  }
}
