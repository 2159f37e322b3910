package dev.pannier;

import dev.pannier.internal.Arguments;
import dev.pannier.internal.message.Configuration;
import dev.pannier.internal.message.MessageSerializer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An application's named serializers, its default one, and the services that restored objects
 * reconnect to. Immutable.
 *
 * <pre>{@code
 * PannierContext context = PannierContext.builder()
 *     .serializer("orders", Pannier.builder().allow("com.acme.**").build())
 *     .service(Clock.class, Clock.systemUTC())
 *     .build();
 * Order order = context.defaultSerializer().deserialize(bytes);   // is handed this context
 * }</pre>
 *
 * @see PostInitializable
 */
public final class PannierContext {

  /** Finds the services that a context was not given, in a container for instance. */
  @FunctionalInterface
  public interface ServiceLookup {

    /**
     * Returns the service, or null if there is none. Called by many threads at once.
     *
     * @param name the name asked for, or null if any service of the type will do
     */
    @Nullable Object find(Class<?> type, @Nullable String name);
  }

  private record Service(Class<?> type, @Nullable String name, Object instance) {}

  private final Map<String, ObjectSerializer> serializers;
  private final @Nullable ObjectSerializer defaultSerializer;
  private final List<Service> services;
  private final @Nullable ServiceLookup lookup;

  /** Creates the context of a serializer that was given none. */
  PannierContext(Configuration configuration) {
    serializers = Map.of();
    services = List.of();
    lookup = null;
    defaultSerializer = new MessageSerializer(configuration, this);
  }

  private PannierContext(Builder builder) {
    services = List.copyOf(builder.services);
    lookup = builder.lookup;
    Map<String, ObjectSerializer> bound = new LinkedHashMap<>();
    builder.serializers.forEach(
        (name, serializer) ->
            bound.put(
                name,
                serializer instanceof MessageSerializer ours
                    ? new MessageSerializer(ours.configuration(), this)
                    : serializer));
    serializers = Collections.unmodifiableMap(bound);
    defaultSerializer =
        bound.size() == 1 ? bound.values().iterator().next() : bound.get(builder.defaultName);
  }

  /** Returns a builder for a context that holds nothing yet. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Returns the serializer that was named as the default, or else the only one.
   *
   * @throws IllegalStateException if the context has no serializers
   */
  public ObjectSerializer defaultSerializer() {
    if (defaultSerializer == null) {
      throw new IllegalStateException(
          "The context has no serializers. Add one with serializer(name, serializer)");
    }
    return defaultSerializer;
  }

  /**
   * Returns the serializer that has this name.
   *
   * @throws IllegalArgumentException if there is none
   */
  public ObjectSerializer serializer(String name) {
    ObjectSerializer serializer = serializers.get(Arguments.notNull(name, "name").strip());
    if (serializer == null) {
      throw new IllegalArgumentException(
          "The context has no serializer \"" + name + "\". It has " + serializers.keySet());
    }
    return serializer;
  }

  /** Returns the names of the serializers, in the order that they were added. */
  public Set<String> serializerNames() {
    return serializers.keySet();
  }

  /**
   * Returns the service that was added for this type; else the only one that is an instance of it;
   * else what the lookup finds.
   *
   * @throws IllegalStateException if there is none, or several would do
   */
  public <T> T service(Class<T> type) {
    return findService(type).orElseThrow(() -> noService(type, ""));
  }

  /**
   * Returns the service that was added under this name, else what the lookup finds.
   *
   * @throws IllegalStateException if there is none, or it is of another type
   */
  public <T> T service(String name, Class<T> type) {
    return findService(name, type).orElseThrow(() -> noService(type, " named \"" + name + "\""));
  }

  /** Like {@link #service(Class)}, for a service that may be absent. */
  public <T> Optional<T> findService(Class<T> type) {
    Arguments.notNull(type, "type");
    Object found = null;
    boolean several = false;
    for (Service service : services) {
      if (service.name == null && service.type == type) {
        return checked(service.instance, type);
      }
      if (type.isInstance(service.instance)) {
        several |= found != null && found != service.instance;
        found = service.instance;
      }
    }
    if (several) {
      throw new IllegalStateException(
          "The context has several services of type " + type.getName() + ". Ask for one by name");
    }
    return checked(found == null && lookup != null ? lookup.find(type, null) : found, type);
  }

  /** Like {@link #service(String, Class)}, for a service that may be absent. */
  public <T> Optional<T> findService(String name, Class<T> type) {
    String stripped = Arguments.notNull(name, "name").strip();
    Arguments.notNull(type, "type");
    for (Service service : services) {
      if (stripped.equals(service.name)) {
        return checked(service.instance, type);
      }
    }
    return checked(lookup == null ? null : lookup.find(type, stripped), type);
  }

  /** Returns whether this context exists only because its one serializer was given none. */
  boolean isImplicit() {
    return defaultSerializer != null && serializers.isEmpty();
  }

  private static <T> Optional<T> checked(@Nullable Object service, Class<T> type) {
    if (service != null && !type.isInstance(service)) {
      throw new IllegalStateException(
          "The service is a " + service.getClass().getName() + ", not a " + type.getName());
    }
    return Optional.ofNullable(type.cast(service));
  }

  private IllegalStateException noService(Class<?> type, String named) {
    return new IllegalStateException(
        "The context has no service of type "
            + type.getName()
            + named
            + (lookup == null
                ? ". Add it with PannierContext.builder().service(...)"
                : ", and its lookup found none. In Spring, declare such a bean"));
  }

  /**
   * Gathers what a context holds. Names are case-sensitive. A null, a blank name or a repeat is an
   * {@link IllegalArgumentException}.
   */
  public static final class Builder {
    private final Map<String, ObjectSerializer> serializers = new LinkedHashMap<>();
    private final List<Service> services = new ArrayList<>();
    private @Nullable String defaultName;
    private @Nullable ServiceLookup lookup;

    private Builder() {}

    /**
     * Adds a serializer. If Pannier built it, the context holds a twin with the same settings that
     * hands this context to what it reads, so take it back from the context; the original is not
     * changed. Any other implementation is held as it is.
     */
    public Builder serializer(String name, ObjectSerializer serializer) {
      Arguments.notNull(serializer, "serializer");
      if (serializers.putIfAbsent(Pannier.notBlank(name, "name"), serializer) != null) {
        throw new IllegalArgumentException("There already is a serializer \"" + name + "\"");
      }
      return this;
    }

    /** Names the default serializer. A context with only one needs no such call. */
    public Builder defaultSerializer(String name) {
      defaultName = Pannier.notBlank(name, "name");
      return this;
    }

    /** Adds the service for a type. */
    public <T> Builder service(Class<T> type, T service) {
      return add(Arguments.notNull(type, "type"), null, service);
    }

    /** Adds a service under a name. It is found by type too, if no other has that type. */
    public Builder service(String name, Object service) {
      return add(Object.class, Pannier.notBlank(name, "name"), service);
    }

    /** Sets where to look for the services that were not added. It is asked each time. */
    public Builder serviceLookup(ServiceLookup lookup) {
      this.lookup = Arguments.notNull(lookup, "lookup");
      return this;
    }

    /**
     * Returns the context.
     *
     * @throws IllegalStateException if the default is not among the serializers, or there are
     *     several and none is the default
     */
    public PannierContext build() {
      if (defaultName == null ? serializers.size() > 1 : !serializers.containsKey(defaultName)) {
        throw new IllegalStateException(
            "Pass one of the names " + serializers.keySet() + " to defaultSerializer(...)");
      }
      return new PannierContext(this);
    }

    private Builder add(Class<?> type, @Nullable String name, Object instance) {
      for (Service earlier : services) {
        if (name == null
            ? earlier.name == null && earlier.type == type
            : name.equals(earlier.name)) {
          throw new IllegalArgumentException(
              "There already is a service " + (name == null ? type.getName() : '"' + name + '"'));
        }
      }
      services.add(new Service(type, name, Arguments.notNull(instance, "service")));
      return this;
    }
  }
}
