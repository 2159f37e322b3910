package dev.pannier.maven.template;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.ArrayList;

/** Writes an {@code ArrayList} that is declared to hold strings: its size, then {@link Strings}. */
@SuppressWarnings("NonApiType") // The exact class is the point.
final class StringListSerializer extends Serializer<ArrayList<String>> {
  static final Serializer<ArrayList<String>> INSTANCE = new StringListSerializer();

  private StringListSerializer() {}

  @Override
  public void write(Kryo kryo, Output output, ArrayList<String> list) {
    boolean ownSerializer = Strings.haveOwnSerializer(kryo, true);
    int size = list.size();
    output.writeVarInt(size, true);
    for (int i = 0; i < size; i++) {
      Strings.write(kryo, output, list.get(i), ownSerializer);
    }
  }

  @Override
  public ArrayList<String> read(Kryo kryo, Input input, Class<? extends ArrayList<String>> type) {
    int size = input.readVarInt(true);
    ArrayList<String> list = ObjectField.newList(kryo, size);
    for (int i = 0; i < size; i++) {
      list.add(Strings.read(kryo, input));
    }
    return list;
  }
}
