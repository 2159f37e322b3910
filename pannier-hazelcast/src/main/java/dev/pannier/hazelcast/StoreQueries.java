package dev.pannier.hazelcast;

import static dev.pannier.hazelcast.Arguments.notNull;

import com.hazelcast.config.IndexType;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import dev.pannier.ObjectSerializer;
import dev.pannier.SerializationException;
import dev.pannier.hazelcast.internal.MapSettings;
import dev.pannier.hazelcast.internal.query.Gatherer;
import dev.pannier.hazelcast.internal.query.Route;
import dev.pannier.hazelcast.internal.query.Scan;
import dev.pannier.hazelcast.internal.remote.Cluster;
import dev.pannier.hazelcast.internal.remote.Names;
import dev.pannier.hazelcast.internal.store.Catalog;
import dev.pannier.inspect.FieldPath;
import dev.pannier.storage.StorageException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Queries on the fields of one store of a {@link HazelcastStorage}.
 *
 * <pre>{@code
 * StoreQueries orders = StoreQueries.on(instance, "orders");
 * orders.addIndex("total");
 * Set<String> large = orders.keys(field("total").atLeast(100)).get();
 * }</pre>
 *
 * <p>Members read the stored bytes and build no objects, so only the native format can be queried.
 * An entry that cannot be is never left out in silence: see {@link QueryResult}. Expired entries
 * are absent. A query is not a snapshot: an entry that changes meanwhile counts with either value.
 *
 * <p>All threads may share an instance. A text that is not a {@link FieldPath} is an {@link
 * IllegalArgumentException}, and a failure of the cluster is a {@link StorageException}.
 */
public final class StoreQueries {
  private final Cluster cluster;
  private final IMap<String, byte[]> map;

  private StoreQueries(Cluster cluster, String store) {
    this.cluster = cluster;
    this.map = cluster.map(Names.map(Names.STORE, store));
  }

  /**
   * Returns the queries on a store, through a member or a client.
   *
   * @throws IllegalArgumentException if the cluster has no such store
   */
  public static StoreQueries on(HazelcastInstance instance, String store) {
    Cluster cluster = new Cluster(notNull(instance, "instance"));
    MapSettings.install(cluster);
    if (!new Catalog(cluster).contains(notNull(store, "store"))) {
      throw new IllegalArgumentException(
          "The cluster has no store of that name. Names are exact, and Storage.store(...) creates one");
    }
    return new StoreQueries(cluster, store);
  }

  /**
   * Indexes a path for equality and ranges, for all users of the store, until it is dropped. Each
   * write then opens its value once more. Adding an index again does nothing.
   */
  public void addIndex(String path) {
    String attribute = new Route(path).attribute();
    cluster.run(() -> map.addIndex(IndexType.SORTED, attribute));
  }

  /** Returns the number of matching entries. */
  public QueryResult<Long> count(Condition condition) {
    return run(condition, new Gatherer.Count(), found -> found.count);
  }

  /** Returns the keys of the matching entries. */
  public QueryResult<Set<String>> keys(Condition condition) {
    return run(
        condition,
        new Gatherer.Rows(List.of()),
        found -> Collections.unmodifiableSet(found.byKey.keySet()));
  }

  /** Returns the matching entries. They are read here; one that cannot be is skipped. */
  public <T> QueryResult<Map<String, T>> entries(
      Condition condition, ObjectSerializer serializer, Class<T> type) {
    notNull(serializer, "serializer");
    notNull(type, "type");
    Scan<Gatherer.Messages> scan = scan(condition, new Gatherer.Messages());
    Map<String, T> entries = new HashMap<>();
    scan.gatherer.byKey.forEach(
        (key, message) -> {
          try {
            entries.put(key, serializer.deserialize(message, type));
          } catch (SerializationException e) {
            scan.skipped.put(key, String.valueOf(e.getMessage()));
          }
        });
    return new QueryResult<>(Collections.unmodifiableMap(entries), scan.skipped);
  }

  /**
   * Returns, by key, one value for each path. Values have their stored types; an enum constant is
   * its name, and an absent field is null. A path with {@code [*]} gives a list of values.
   */
  public QueryResult<Map<String, List<@Nullable Object>>> project(
      Condition condition, String... paths) {
    List<Route> routes = Arrays.stream(notNull(paths, "paths")).map(Route::new).toList();
    return run(
        condition, new Gatherer.Rows(routes), found -> Collections.unmodifiableMap(found.byKey));
  }

  /**
   * Sums up the numbers at a path. An entry that has anything else there, except null, is skipped.
   */
  public QueryResult<Statistics> statistics(Condition condition, String path) {
    return run(
        condition,
        new Gatherer.Numbers(new Route(path)),
        found ->
            new Statistics(
                found.count,
                found.sum,
                Optional.ofNullable(found.min),
                Optional.ofNullable(found.max)));
  }

  /**
   * Returns the distinct values at a path in ascending order, null first, with how often each
   * occurs.
   */
  public QueryResult<Map<@Nullable Object, Long>> countBy(Condition condition, String path) {
    return run(
        condition,
        new Gatherer.Frequencies(new Route(path)),
        found -> Collections.unmodifiableMap(found.inOrder()));
  }

  private <G extends Gatherer<G>, R> QueryResult<R> run(
      Condition condition, G gatherer, Function<G, R> answer) {
    Scan<G> scan = scan(condition, gatherer);
    return new QueryResult<>(answer.apply(scan.gatherer), scan.skipped);
  }

  private <G extends Gatherer<G>> Scan<G> scan(Condition condition, G gatherer) {
    Scan<G> empty = new Scan<>(notNull(condition, "condition").clause, gatherer);
    return cluster.fold(map, empty.predicate(System.currentTimeMillis()), empty);
  }
}
