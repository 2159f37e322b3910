package dev.pannier.internal.engine.model;

import dev.pannier.internal.ClassChanges;
import dev.pannier.internal.engine.schema.Definition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Pairs stored fields with today's, each at most once. A declared rename goes first, since a new
 * field may have taken the old name. Then a name in the same class, which tells a field from one
 * that it hides; then a name anywhere in the hierarchy.
 */
final class FieldMatcher {
  private final ClassModel model;
  private final Definition stored;
  private final ClassChanges changes;
  private final IdentityHashMap<Definition.Layer, LayerModel> localLayers = new IdentityHashMap<>();
  private final IdentityHashMap<Definition.Field, FieldModel> targets = new IdentityHashMap<>();
  private final Map<FieldModel, LayerModel> unmatched = new LinkedHashMap<>();

  FieldMatcher(ClassModel model, Definition stored, ClassChanges changes) {
    this.model = model;
    this.stored = stored;
    this.changes = changes;
    for (LayerModel layer : model.layers()) {
      for (FieldModel field : layer.fields()) {
        unmatched.put(field, layer);
      }
      pairLayer(layer);
    }
    // One rename may take the stored namesake of another, as in a to b and b to c.
    int paired;
    do {
      paired = targets.size();
      pairFields(namesAtHand(), true);
      pairFields(namesAtHand(), false);
    } while (targets.size() > paired);
    pairFields(null, true);
    pairFields(null, false);
  }

  @Nullable LayerModel localLayer(Definition.Layer layer) {
    return localLayers.get(layer);
  }

  @Nullable FieldModel target(Definition.Field field) {
    return targets.get(field);
  }

  /** Returns the real fields that nothing stored goes into. */
  List<FieldModel> unmatched() {
    List<FieldModel> fields = new ArrayList<>();
    for (FieldModel field : unmatched.keySet()) {
      if (field.isBound()) {
        fields.add(field);
      }
    }
    return fields;
  }

  private void pairLayer(LayerModel local) {
    for (Definition.Layer layer : stored.layers()) {
      boolean same =
          layer.className().equals(stored.className())
              ? local.type() == model.type()
              : layer.className().equals(local.type().getName())
                  || changes.answersTo(local.type(), layer.className());
      if (same && localLayers.putIfAbsent(layer, local) == null) {
        return;
      }
    }
  }

  /** Returns the names that are stored for each of today's fields that still waits for them. */
  private Set<String> namesAtHand() {
    Map<String, Integer> spare = new HashMap<>();
    for (Definition.Layer layer : stored.layers()) {
      for (Definition.Field field : fieldsOf(layer)) {
        if (!targets.containsKey(field)) {
          spare.merge(field.name(), 1, Integer::sum);
        }
      }
    }
    for (FieldModel field : unmatched.keySet()) {
      spare.merge(field.name(), -1, Integer::sum);
    }
    spare.values().removeIf(count -> count < 0);
    return spare.keySet();
  }

  /** Pairs by former name if given the names at hand, and otherwise by name. */
  private void pairFields(@Nullable Set<String> storedNames, boolean sameLayer) {
    List<Map.Entry<FieldModel, LayerModel>> candidates = new ArrayList<>(unmatched.entrySet());
    for (Map.Entry<FieldModel, LayerModel> candidate : candidates) {
      FieldModel local = candidate.getKey();
      boolean ownLayerOnly = !local.isBound() && (storedNames != null || !sameLayer);
      if (ownLayerOnly || (storedNames != null && storedNames.contains(local.name()))) {
        continue;
      }
      Definition.Field match =
          find(local, sameLayer ? candidate.getValue() : null, storedNames != null);
      if (match != null) {
        targets.put(match, local);
        unmatched.remove(local);
      }
    }
  }

  private Definition.@Nullable Field find(
      FieldModel local, @Nullable LayerModel within, boolean byFormerName) {
    for (Definition.Layer layer : stored.layers()) {
      if (within != null && localLayers.get(layer) != within) {
        continue;
      }
      for (Definition.Field field : fieldsOf(layer)) {
        boolean named =
            byFormerName
                ? changes.wasNamed(model.type(), local.field(), field.name())
                : field.name().equals(local.name());
        if (named && !targets.containsKey(field)) {
          return field;
        }
      }
    }
    return null;
  }

  private static List<Definition.Field> fieldsOf(Definition.Layer layer) {
    List<Definition.Field> fields = new ArrayList<>(layer.primitives());
    fields.addAll(layer.values());
    return fields;
  }
}
