package dev.pannier.kryo.internal.guard;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.serializers.DefaultArraySerializers;
import org.jspecify.annotations.Nullable;

/** Kryo checks the length of every primitive array but this one. The bytes are the same. */
@SuppressWarnings("rawtypes") // Kryo's signatures are raw.
public final class CheckedBooleans extends DefaultArraySerializers.BooleanArraySerializer {

  @Override
  public boolean @Nullable [] read(Kryo kryo, Input input, Class type) {
    int lengthPlusOne = input.readVarInt(true);
    return lengthPlusOne == 0 ? null : input.readBooleans(lengthPlusOne - 1);
  }
}
