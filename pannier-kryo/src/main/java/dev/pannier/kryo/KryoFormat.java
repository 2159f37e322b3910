package dev.pannier.kryo;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import dev.pannier.kryo.internal.KryoFormatProvider;
import dev.pannier.kryo.internal.PooledFormat;
import dev.pannier.kryo.internal.format.FormatKryo;
import dev.pannier.kryo.internal.headerless.HeaderlessKryo;
import dev.pannier.spi.Format;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Kryo as a Pannier format.
 *
 * <p>With this module on the class path, {@code Pannier.builder().format("kryo")} needs nothing
 * from this class. Use it to add your own Kryo serializers:
 *
 * <pre>{@code
 * Format kryo = KryoFormat.builder().register(Money.class, MoneySerializer::new).build();
 * Pannier.builder().allow("com.acme.**").format("kryo", kryo).build();
 * }</pre>
 *
 * <p>or to read what your application wrote with Kryo before it used Pannier:
 *
 * <pre>{@code
 * Pannier.builder().allow("com.acme.**").fallback(KryoFormat.headerless(Legacy::setUp)).build();
 * }</pre>
 *
 * <p>The formats made here are thread-safe, and may serve several serializers. Each thread at work
 * has a {@code Kryo} to itself, so a set-up runs many times, on any thread. It must do the same
 * each time, and must not keep the {@code Kryo}.
 */
public final class KryoFormat {
  private KryoFormat() {}

  /** The Kryo method that wrote the root of header-less data. */
  public enum Root {
    /** {@code writeClassAndObject}. */
    CLASS_AND_OBJECT,
    /** {@code writeObject}. The data does not name its class, so each read must. */
    OBJECT,
    /** {@code writeObjectOrNull}. The data does not name its class, so each read must. */
    OBJECT_OR_NULL
  }

  /** Returns a builder of the {@code "kryo"} format with serializers of your own. */
  public static Builder builder() {
    return new Builder();
  }

  /** Like {@link #headerless(Consumer, Root)}, for data from {@code writeClassAndObject}. */
  public static Format headerless(Consumer<? super Kryo> setUp) {
    return headerless(setUp, Root.CLASS_AND_OBJECT);
  }

  /**
   * Returns a format that reads and writes the very bytes of a {@code new Kryo()} after {@code
   * setUp}. Pass it to the Pannier builder as the fallback.
   *
   * <p>The allow list and the limits apply, also to registered classes and inside Kryo's {@code
   * JavaSerializer}, and classes are loaded with the call's loader. Nothing else is added: a value
   * that this set-up returns wrong, it returns wrong here too.
   *
   * @throws IllegalArgumentException if an argument is null
   */
  public static Format headerless(Consumer<? super Kryo> setUp, Root root) {
    required(setUp, "setUp");
    required(root, "root");
    return new PooledFormat("headerless-kryo", () -> new HeaderlessKryo(setUp, root));
  }

  private static <T> T required(@Nullable T argument, String name) {
    if (argument == null) {
      throw new IllegalArgumentException(name + " is null");
    }
    return argument;
  }

  /** Collects serializers for the {@code "kryo"} format. Not thread-safe. */
  public static final class Builder {
    private final List<Consumer<? super Kryo>> setUps = new ArrayList<>();

    private Builder() {}

    /**
     * Writes and reads exactly {@code type} with your serializer, even if the format would refuse
     * it. The class must still be allowed.
     *
     * <p>Data written before the serializer was added stays readable. Data written with it is an
     * {@code IncompatibleClassException} to a reader that lacks it. If a {@code type} can be part
     * of a cycle, the serializer must call {@link Kryo#reference} before it reads other objects.
     *
     * @param serializer called once for each {@code Kryo}
     * @throws IllegalArgumentException if an argument is null
     */
    public <T> Builder register(Class<T> type, Supplier<? extends Serializer<?>> serializer) {
      required(type, "type");
      required(serializer, "serializer");
      return configure(kryo -> kryo.register(type, serializer.get()));
    }

    /**
     * Runs {@code setUp} on each new {@code Kryo}, for calls to {@code register} and {@code
     * addDefaultSerializer}. What {@link #register} says holds for these too.
     *
     * <p>Classes are always stored by name, so registration ids and their order do not matter.
     * Settings that would undo the format's guarantees have no effect: references, required
     * registration, the serializer of last resort, generics, depth and the class loader.
     *
     * @throws IllegalArgumentException if {@code setUp} is null
     */
    public Builder configure(Consumer<? super Kryo> setUp) {
      setUps.add(required(setUp, "setUp"));
      return this;
    }

    /**
     * Returns the format, to be passed to the Pannier builder under the name {@code "kryo"}. The
     * set-ups run once here, so what they throw is thrown from here.
     */
    public Format build() {
      List<Consumer<? super Kryo>> fixed = List.copyOf(setUps);
      return new PooledFormat(
          KryoFormatProvider.NAME, () -> new FormatKryo(fixed, /* oneAllowList= */ false));
    }
  }
}
