package dev.pannier.hazelcast.internal.query;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.DataSerializable;
import dev.pannier.hazelcast.internal.remote.Wire;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A {@link FieldValue} in a form that Hazelcast can send, keep in an index and compare. */
final class IndexKey implements Comparable<IndexKey>, DataSerializable {
  private FieldValue value;

  IndexKey(FieldValue value) {
    this.value = value;
  }

  /** For Hazelcast. */
  IndexKey() {
    this(FieldValue.NULL);
  }

  @Override
  public int compareTo(IndexKey other) {
    return value.compareTo(other.value);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof IndexKey that && value.equals(that.value);
  }

  @Override
  public int hashCode() {
    return value.hashCode();
  }

  @Override
  public void writeData(ObjectDataOutput out) throws IOException {
    out.writeByteArray(Wire.write(value));
  }

  @Override
  public void readData(ObjectDataInput in) throws IOException {
    value = Wire.read(in.readByteArray());
  }
}
