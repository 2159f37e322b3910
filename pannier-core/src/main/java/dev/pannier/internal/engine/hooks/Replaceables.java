package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.engine.graph.Rehash;
import dev.pannier.internal.engine.model.Access;
import dev.pannier.internal.engine.model.ClassModel;
import dev.pannier.internal.engine.model.FieldModel;
import dev.pannier.internal.engine.model.JavaHooks;
import dev.pannier.internal.engine.model.LayerModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Finds the objects with a {@code writeReplace} inside an object that has closed fields. The JDK's
 * stream would only show their replacements, and their sharing would be lost.
 */
final class Replaceables {
  private Replaceables() {}

  /** A collection of more than {@code maxMembers} is known not to hold its members itself. */
  static List<Object> inside(Object object, ClassModel model, int maxMembers) {
    List<@Nullable Object> visible = new ArrayList<>();
    if (Accessors.areTheJdks(object)) {
      addContent(object, maxMembers, visible);
    }
    for (LayerModel layer : model.hasOpenValues() ? model.layers() : List.<LayerModel>of()) {
      for (FieldModel field : layer.fields()) {
        if (field.isBound() && !field.isFlat()) {
          visible.add(field.valueIn(object));
        }
      }
    }
    List<Object> replaceables = new ArrayList<>();
    for (Object value : visible) {
      if (value != null
          && value != object
          && !(value instanceof String)
          && isReplaceable(value.getClass())) {
        replaceables.add(value);
      }
    }
    return replaceables;
  }

  private static void addContent(Object object, int maxMembers, List<@Nullable Object> visible) {
    if (object instanceof Collection<?> collection
        ? collection.size() <= maxMembers
        : object instanceof Map<?, ?> map && map.size() <= maxMembers) {
      visible.addAll(Arrays.asList(Rehash.membersOf(object)));
    } else if (object instanceof AtomicReference<?> reference) {
      visible.add(reference.get());
    } else if (object instanceof Map.Entry<?, ?> entry) {
      visible.add(entry.getKey());
      visible.add(entry.getValue());
    } else if (object instanceof Throwable throwable) {
      visible.add(throwable.getCause());
    }
  }

  private static boolean isReplaceable(Class<?> type) {
    return JavaHooks.writeReplace(type) != null
        && !(Access.isJdk(type) && type.getPackageName().startsWith("java.time"));
  }
}
