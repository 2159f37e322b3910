package dev.pannier.benchmarks.hazelcast;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.hazelcast.config.Config;
import com.hazelcast.config.GlobalSerializerConfig;
import com.hazelcast.config.SerializationConfig;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.StreamSerializer;
import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.contender.Serializer;
import dev.pannier.hazelcast.HazelcastSerialization;
import dev.pannier.hazelcast.Loopback;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;

/** One way for Hazelcast to serialize a cart. */
@SuppressWarnings({"deprecation", "removal"}) // Portable is a row of the published comparison.
enum Row {
  PANNIER("Pannier"),
  SERIALIZABLE("`Serializable`"),
  SERIALIZABLE_COMPRESSED("`Serializable`, compression"),
  SERIALIZABLE_UNSHARED("`Serializable`, shared objects off"),
  EXTERNALIZABLE("`Externalizable`"),
  DATA("`DataSerializable`"),
  DATA_UNSAFE("`DataSerializable`, unsafe"),
  IDENTIFIED("`IdentifiedDataSerializable`"),
  IDENTIFIED_UNSAFE("`IdentifiedDataSerializable`, unsafe"),
  PORTABLE("`Portable`"),
  PORTABLE_UNSAFE("`Portable`, unsafe"),
  KRYO_REGISTERED("Kryo, registered classes"),
  KRYO("Kryo, same guarantees"),
  FORY("Fory, same guarantees"),
  COMPACT("Compact");

  /** The rows for which a user writes no serialization code, nor registers classes. */
  static final List<Row> WITHOUT_CODE =
      List.of(
          PANNIER,
          SERIALIZABLE,
          SERIALIZABLE_COMPRESSED,
          SERIALIZABLE_UNSHARED,
          KRYO,
          FORY,
          COMPACT);

  final String label;

  Row(String label) {
    this.label = label;
  }

  /** Starts a cluster of one member. */
  HazelcastInstance start() {
    Config config = Loopback.withMembers(1).member(0);
    SerializationConfig serialization = config.getSerializationConfig();
    serialization.setEnableCompression(this == SERIALIZABLE_COMPRESSED);
    serialization.setEnableSharedObject(this != SERIALIZABLE_UNSHARED);
    if (this == DATA_UNSAFE || this == IDENTIFIED_UNSAFE || this == PORTABLE_UNSAFE) {
      serialization.setAllowUnsafe(true).setUseNativeByteOrder(true);
    }
    serialization.addDataSerializableFactory(
        HandWritten.FACTORY, id -> new HandWritten.Identified());
    serialization.addPortableFactory(
        HandWritten.FACTORY,
        id ->
            id == HandWritten.CART
                ? new HandWritten.PortableCart()
                : new HandWritten.PortableItem());
    switch (this) {
      case PANNIER ->
          HazelcastSerialization.forNewCluster(config, Contender.pannierBuilder().build());
      case KRYO -> plugIn(serialization, Contender.KRYO);
      case FORY -> plugIn(serialization, Contender.FORY);
      case KRYO_REGISTERED -> plugIn(serialization, new RegisteredKryo());
      case COMPACT ->
          serialization.getCompactSerializationConfig().addClass(CompactCart.Item.class);
      default -> {}
    }
    return HazelcastSuite.start(config);
  }

  /** Returns a new copy of the cart, of the class that this row takes. */
  Object value(Basket basket) {
    return switch (this) {
      case EXTERNALIZABLE -> basket.copyTo(new HandWritten.External());
      case DATA, DATA_UNSAFE -> basket.copyTo(new HandWritten.Data());
      case IDENTIFIED, IDENTIFIED_UNSAFE -> basket.copyTo(new HandWritten.Identified());
      case PORTABLE, PORTABLE_UNSAFE -> HandWritten.PortableCart.of(basket);
      case COMPACT -> CompactCart.of(basket);
      default -> basket.copyTo(new Basket());
    };
  }

  /** Returns new copies of the carts as one value, for a row {@link #WITHOUT_CODE}. */
  Object value(List<Basket> baskets) {
    if (this != COMPACT) {
      return Basket.Many.of(baskets.stream().map(this::value).toList());
    }
    CompactCart.Many many = new CompactCart.Many();
    baskets.forEach(basket -> many.carts.add(CompactCart.of(basket)));
    return many;
  }

  private static void plugIn(SerializationConfig config, Contender peer) {
    plugIn(config, peer.create(Row.class.getClassLoader(), false));
  }

  private static void plugIn(SerializationConfig config, Serializer peer) {
    config.setGlobalSerializerConfig(
        new GlobalSerializerConfig()
            .setImplementation(new Adapter(peer))
            .setOverrideJavaSerialization(true));
  }

  private record Adapter(Serializer peer) implements StreamSerializer<Object> {
    @Override
    public int getTypeId() {
      return 1;
    }

    @Override
    public void write(ObjectDataOutput out, Object value) throws IOException {
      out.writeByteArray(peer.write(value));
    }

    @Override
    public Object read(ObjectDataInput in) throws IOException {
      return peer.read(in.readByteArray());
    }
  }

  /** Kryo as the published comparison has it. Only the one calling thread serializes. */
  private static final class RegisteredKryo implements Serializer {
    private final Kryo kryo = new Kryo();
    private final Output output = new Output(4096, -1);

    RegisteredKryo() {
      List.of(Basket.class, Basket.Line.class, Date.class, ArrayList.class).forEach(kryo::register);
    }

    @Override
    public byte[] write(Object value) {
      output.reset();
      kryo.writeObject(output, value);
      return output.toBytes();
    }

    @Override
    public Object read(byte[] message) {
      return kryo.readObject(new Input(message), Basket.class);
    }
  }
}
