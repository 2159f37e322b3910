package dev.pannier.hazelcast.internal.remote;

import static java.util.Objects.requireNonNull;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.DataSerializable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Carries one object through Hazelcast's serialization, by way of {@link Wire}. */
abstract class Parcel<T> implements DataSerializable {
  private @Nullable T content;

  Parcel(@Nullable T content) {
    this.content = content;
  }

  final T content() {
    return requireNonNull(content);
  }

  @Override
  public final void writeData(ObjectDataOutput out) throws IOException {
    out.writeByteArray(Wire.write(content));
  }

  @Override
  public final void readData(ObjectDataInput in) throws IOException {
    content = Wire.read(in.readByteArray());
  }
}
