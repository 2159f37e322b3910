package dev.pannier.internal.engine.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A value per class that pins no class loader.
 *
 * <p>A value refers to its class and to Pannier's classes, so it must hang from whichever of the
 * two goes first. For a class that outlives Pannier, that is a map here. For any other it is the
 * class itself, through a {@link ClassValue}. A value must not refer back to its cache.
 *
 * <p>No lock is held while a value is made, because that may run a class's initializer. Two threads
 * may both make one, and the first wins.
 */
public abstract class ClassCache<V> {
  private static final ClassLoader[] LASTING_LOADERS = lastingLoaders();

  private final ConcurrentHashMap<Class<?>, V> lasting = new ConcurrentHashMap<>();

  private final ClassValue<V> others =
      new ClassValue<>() {
        @Override
        protected V computeValue(Class<?> type) {
          return create(type);
        }
      };

  protected abstract V create(Class<?> type);

  public final V get(Class<?> type) {
    if (!outlivesPannier(type.getClassLoader())) {
      return others.get(type);
    }
    V value = lasting.get(type);
    if (value == null) {
      V created = create(type);
      value = lasting.putIfAbsent(type, created);
      return value == null ? created : value;
    }
    return value;
  }

  /** Returns whether the loader stays for as long as Pannier's own does, so it may be held. */
  public static boolean outlivesPannier(@Nullable ClassLoader loader) {
    for (ClassLoader lasting : LASTING_LOADERS) {
      if (loader == lasting) {
        return true;
      }
    }
    return loader == null;
  }

  private static ClassLoader[] lastingLoaders() {
    List<ClassLoader> loaders = new ArrayList<>();
    ClassLoader[] starts = {ClassCache.class.getClassLoader(), ClassLoader.getSystemClassLoader()};
    for (ClassLoader start : starts) {
      for (ClassLoader loader = start; loader != null; loader = loader.getParent()) {
        if (!loaders.contains(loader)) {
          loaders.add(loader);
        }
      }
    }
    return loaders.toArray(new ClassLoader[0]);
  }
}
