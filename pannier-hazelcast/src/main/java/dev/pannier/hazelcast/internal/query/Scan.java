package dev.pannier.hazelcast.internal.query;

import com.hazelcast.query.Predicate;
import com.hazelcast.query.Predicates;
import dev.pannier.SerializationException;
import dev.pannier.hazelcast.internal.remote.Filter;
import dev.pannier.hazelcast.internal.remote.Fold;
import dev.pannier.hazelcast.internal.remote.Names;
import dev.pannier.hazelcast.internal.store.Stamp;
import dev.pannier.inspect.StoredMessage;
import java.util.HashMap;
import java.util.Map;

/** One query's pass over a store: what it gathered, and the entries that could not answer. */
public final class Scan<G extends Gatherer<G>> implements Fold<Scan<G>> {
  public final G gatherer;

  /** Reasons, by key. */
  public final Map<String, String> skipped = new HashMap<>();

  private final Clause clause;

  /** Accepts the live entries that match, or that cannot say. */
  private record Relevant(Clause clause, long now) implements Filter<byte[]> {
    @Override
    public boolean accepts(Map.Entry<String, byte[]> entry) {
      try {
        return Stamp.isLive(entry.getValue(), now)
            && clause.holds(FieldExtractor.open(entry.getValue()));
      } catch (RuntimeException | LinkageError e) {
        return true;
      }
    }
  }

  public Scan(Clause clause, G gatherer) {
    this.clause = clause;
    this.gatherer = gatherer;
  }

  /**
   * Hazelcast asks its indexes for the candidates. Where it has none, it goes from left to right,
   * so an entry that does not match is opened only once.
   */
  public Predicate<String, byte[]> predicate(long now) {
    Predicate<String, byte[]> exact = new Relevant(clause, now).toPredicate();
    Predicate<String, byte[]> candidates = clause.candidates();
    return candidates == null ? exact : Predicates.and(exact, candidates);
  }

  @Override
  public void add(Map.Entry<String, byte[]> entry) {
    String key = Names.text(entry.getKey());
    try {
      StoredMessage message = FieldExtractor.open(entry.getValue());
      if (clause.holds(message)) {
        gatherer.add(key, entry.getValue(), message);
      }
    } catch (SerializationException e) {
      skipped.put(key, String.valueOf(e.getMessage()));
    } catch (RuntimeException | LinkageError e) {
      skipped.put(key, "The entry could not be opened: " + e.getClass().getName());
    }
  }

  @Override
  public void merge(Scan<G> other) {
    gatherer.merge(other.gatherer);
    skipped.putAll(other.skipped);
  }
}
