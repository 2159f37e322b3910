package dev.pannier.hazelcast.internal.query;

import com.hazelcast.query.extractor.ValueCollector;
import com.hazelcast.query.extractor.ValueExtractor;
import dev.pannier.hazelcast.internal.store.Stamp;
import dev.pannier.inspect.StoredMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/**
 * Gives Hazelcast's predicates and indexes the values at a path of a stored entry.
 *
 * <p>It runs inside each put to an indexed store, so it never throws. An entry that it cannot read
 * has the value {@link FieldValue#UNREADABLE}, which every query asks for besides its own.
 */
public final class FieldExtractor implements ValueExtractor<Object, String> {
  public static final String ATTRIBUTE = "pannier";

  private static final int MAX_ROUTES = 1000;

  private final ConcurrentMap<String, Route> routes = new ConcurrentHashMap<>();

  @Override
  @SuppressWarnings({"rawtypes", "unchecked"}) // Hazelcast's signature.
  public void extract(Object target, String argument, ValueCollector collector) {
    for (FieldValue value : valuesIn(target, argument)) {
      collector.addObject(new IndexKey(value));
    }
  }

  private List<FieldValue> valuesIn(Object target, String argument) {
    try {
      if (routes.size() > MAX_ROUTES) {
        routes.clear();
      }
      Route route = routes.computeIfAbsent(argument, Route::ofArgument);
      List<FieldValue> values = new ArrayList<>();
      for (Object found : route.valuesIn(open((byte[]) target))) {
        values.add(FieldValue.of(found));
      }
      return values;
    } catch (RuntimeException | LinkageError e) {
      return List.of(FieldValue.UNREADABLE);
    }
  }

  static StoredMessage open(byte[] stored) {
    return StoredMessage.of(Stamp.message(stored));
  }
}
