package dev.pannier.internal.engine.graph;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** One serializer's writers, by class. A class is checked against the allow list only once. */
public abstract class TypeWriters {
  private static final int RECENT = 1024;

  private record Entry(Class<?> type, TypeWriter writer) {}

  // Entries are immutable, so a race costs at most one more lookup.
  private final @Nullable Entry[] recent = new Entry[RECENT];

  /** For classes that may be unloaded. Their entries live as long as they do. */
  @SuppressWarnings("unchecked")
  private final @Nullable WeakReference<Entry>[] recentUnloadable =
      (WeakReference<Entry>[]) new WeakReference<?>[RECENT];

  private final ClassCache<Entry> all =
      new ClassCache<>() {
        @Override
        protected Entry create(Class<?> type) {
          return new Entry(type, newWriter(type));
        }
      };

  /** Returns a writer that holds on to nothing of the serializer, or throws. */
  protected abstract TypeWriter newWriter(Class<?> type);

  public final TypeWriter get(Class<?> type) {
    Entry entry = recent[type.hashCode() & (RECENT - 1)];
    return entry != null && entry.type == type ? entry.writer : lookUp(type);
  }

  /** Two classes that share a slot must not keep pushing each other out, so each has two. */
  private TypeWriter lookUp(Class<?> type) {
    int first = type.hashCode() & (RECENT - 1);
    int second = (type.hashCode() / RECENT) & (RECENT - 1);
    Entry entry = recent[second];
    if (entry != null && entry.type == type) {
      return entry.writer;
    }
    WeakReference<Entry> held = recentUnloadable[first];
    entry = held == null ? null : held.get();
    if (entry != null && entry.type == type) {
      return entry.writer;
    }
    entry = all.get(type);
    if (ClassCache.outlivesPannier(type.getClassLoader())) {
      recent[recent[first] == null ? first : second] = entry;
    } else if (held == null || held.refersTo(null)) {
      recentUnloadable[first] = new WeakReference<>(entry);
    }
    return entry.writer;
  }
}
