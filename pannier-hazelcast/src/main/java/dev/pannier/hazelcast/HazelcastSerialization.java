package dev.pannier.hazelcast;

import static dev.pannier.hazelcast.Arguments.notNull;

import com.hazelcast.client.config.ClientConfig;
import com.hazelcast.config.Config;
import com.hazelcast.config.GlobalSerializerConfig;
import com.hazelcast.config.SerializationConfig;
import com.hazelcast.config.SerializerConfig;
import com.hazelcast.nio.serialization.DataSerializable;
import com.hazelcast.nio.serialization.Portable;
import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.hazelcast.internal.serialization.AllowListFilter;
import dev.pannier.hazelcast.internal.serialization.JavaFailureSerializer;
import dev.pannier.hazelcast.internal.serialization.NativeSerializer;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Makes Pannier the serializer of a member or client, for code that uses Hazelcast directly.
 *
 * <pre>{@code
 * HazelcastSerialization.forNewCluster(config, serializer);
 * HazelcastSerialization.forExistingData(config, serializer, Order.class, Customer.class);
 * }</pre>
 *
 * <p>Hazelcast finds a key by its bytes, so a key that was stored by one serializer is not found
 * through another. That is why there are two calls and no default. Make the same call on every
 * member and client, before it starts.
 *
 * <p>The serializer gives its allow list, limits, codecs and renames. Whatever its format,
 * compression and checksum, Hazelcast gets {@linkplain Pannier.Builder#canonical canonical}, plain,
 * native bytes. Hazelcast's Java deserialization is held to the allow list too. Both also accept
 * Hazelcast's own classes.
 *
 * <p>Hazelcast keeps its built-in types, such as strings, {@code byte[]} and {@code ArrayList}, and
 * classes that are {@code DataSerializable}, {@code Portable}, registered as Compact or given a
 * serializer of their own.
 */
public final class HazelcastSerialization {
  private HazelcastSerialization() {}

  /**
   * Gives Pannier all other classes, {@code Serializable} or not. Use it only where nothing is
   * stored yet.
   *
   * @return {@code config}
   * @throws IllegalArgumentException if the config has a global serializer already, or Pannier did
   *     not build the serializer
   */
  public static Config forNewCluster(Config config, ObjectSerializer serializer) {
    takeAll(notNull(config, "config").getSerializationConfig(), serializer);
    return config;
  }

  /** Like {@link #forNewCluster(Config, ObjectSerializer)}, for a client. */
  public static ClientConfig forNewCluster(ClientConfig config, ObjectSerializer serializer) {
    takeAll(notNull(config, "config").getSerializationConfig(), serializer);
    return config;
  }

  /**
   * Gives Pannier only these classes and their subtypes. Their stored values stay readable, and
   * each is replaced by its next write. List no class of a key or of a set's items, and see that
   * the allow list covers every {@code Serializable} class that the cluster holds.
   *
   * @return {@code config}
   * @throws IllegalArgumentException if no class is listed, or one is not allowed, is the JDK's or
   *     has another serializer; or if Pannier did not build the serializer
   */
  public static Config forExistingData(
      Config config, ObjectSerializer serializer, Class<?>... valueClasses) {
    takeListed(notNull(config, "config").getSerializationConfig(), serializer, valueClasses);
    return config;
  }

  /** Like {@link #forExistingData(Config, ObjectSerializer, Class[])}, for a client. */
  public static ClientConfig forExistingData(
      ClientConfig config, ObjectSerializer serializer, Class<?>... valueClasses) {
    takeListed(notNull(config, "config").getSerializationConfig(), serializer, valueClasses);
    return config;
  }

  private static void takeAll(SerializationConfig config, ObjectSerializer serializer) {
    ObjectSerializer canonical = canonical(serializer);
    if (config.getGlobalSerializerConfig() != null) {
      throw new IllegalArgumentException(
          "The config has a global serializer already. Remove it, or if it has stored data, call forExistingData");
    }
    config.setGlobalSerializerConfig(
        new GlobalSerializerConfig()
            .setImplementation(new NativeSerializer(canonical))
            .setOverrideJavaSerialization(true));
    AllowListFilter.install(config, canonical);
  }

  private static void takeListed(
      SerializationConfig config, ObjectSerializer serializer, Class<?>[] valueClasses) {
    ObjectSerializer canonical = canonical(serializer);
    Set<Class<?>> types = new LinkedHashSet<>(Arrays.asList(notNull(valueClasses, "valueClasses")));
    if (types.isEmpty()) {
      throw new IllegalArgumentException("List the classes of the values that Pannier is to write");
    }
    types.forEach(type -> checkCanTake(notNull(type, "valueClasses"), config, canonical));
    NativeSerializer shared = new NativeSerializer(canonical);
    for (Class<?> type : types) {
      config.addSerializerConfig(
          new SerializerConfig().setTypeClass(type).setImplementation(shared));
    }
    AllowListFilter.install(config, canonical);
    GlobalSerializerConfig global = config.getGlobalSerializerConfig();
    if ((global == null || !global.isOverrideJavaSerialization())
        && !hasSerializer(config, Throwable.class)) {
      config.addSerializerConfig(
          new SerializerConfig()
              .setTypeClass(Throwable.class)
              .setImplementation(
                  new JavaFailureSerializer(config.getJavaSerializationFilterConfig())));
    }
  }

  private static void checkCanTake(
      Class<?> type, SerializationConfig config, ObjectSerializer serializer) {
    Class<?> element = type;
    while (element.isArray()) {
      element = element.getComponentType();
    }
    String name = element.getName();
    if (element.isPrimitive() || name.startsWith("java.")) {
      throw new IllegalArgumentException(
          type.getTypeName()
              + " is the JDK's, and stored keys may be of that type. List only your own value classes");
    }
    if (DataSerializable.class.isAssignableFrom(type)
        || isPortable(type)
        || hasSerializer(config, type)) {
      throw new IllegalArgumentException(
          type.getTypeName() + " has a serializer in Hazelcast already. Leave it out of the list");
    }
    if (!Pannier.allows(serializer, name)) {
      throw new IllegalArgumentException(
          "Class " + name + " is not allowed. Add .allow(\"" + name + "\") to the builder");
    }
  }

  private static boolean hasSerializer(SerializationConfig config, Class<?> type) {
    return config.getSerializerConfigs().stream()
        .anyMatch(
            other ->
                type.equals(other.getTypeClass())
                    || type.getName().equals(other.getTypeClassName()));
  }

  @SuppressWarnings({"deprecation", "removal"}) // Existing data may well use it.
  private static boolean isPortable(Class<?> type) {
    return Portable.class.isAssignableFrom(type);
  }

  private static ObjectSerializer canonical(ObjectSerializer serializer) {
    return Pannier.builder(serializer)
        .allow(
            "com.hazelcast.**") // Its exceptions, for one, take the same way as the user's classes.
        .format("pannier")
        .compression("none")
        .checksum(false)
        .canonical(true)
        .build();
  }
}
