package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.pannier.IncompatibleClassException;
import dev.pannier.kryo.internal.guard.Failures;

/** A class whose instances Kryo would return wrong. It may still be registered or named. */
final class RefusingSerializer extends FormatSerializer {
  private final Class<?> type;
  private final String reason;

  RefusingSerializer(Class<?> type, String reason) {
    super(Encoding.BUILT_IN);
    this.type = type;
    this.reason = reason;
  }

  @Override
  public void write(Kryo kryo, Output output, Object value) {
    throw Failures.refused(type, reason);
  }

  @Override
  public Object read(Kryo kryo, Input input, Class<?> declared) {
    throw new IncompatibleClassException(
        "The \"kryo\" format cannot read "
            + type.getTypeName()
            + ": "
            + reason
            + ". Read it with the version of the class, and the serializers, that wrote it");
  }
}
