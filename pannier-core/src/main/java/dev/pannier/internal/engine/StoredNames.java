package dev.pannier.internal.engine;

import dev.pannier.UnavailableClassException;
import dev.pannier.internal.Settings;
import dev.pannier.internal.engine.graph.ClassResolver;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.model.FormerNames;
import dev.pannier.internal.guard.Call;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads today's class for a stored name. The allow list sees the name that is loaded. */
final class StoredNames implements ClassResolver {
  private volatile @Nullable FormerNames formerNames;

  @Override
  public Class<?> resolve(GraphReader in, String storedName) {
    // An array of a renamed class is renamed with it.
    int start = storedName.startsWith("[") ? storedName.indexOf('L') + 1 : 0;
    boolean array = start > 0 && storedName.endsWith(";");
    String prefix = array ? storedName.substring(0, start) : "";
    String suffix = array ? ";" : "";
    String element = storedName.substring(prefix.length(), storedName.length() - suffix.length());

    Call call = in.call();
    Settings settings = call.settings();
    String name = settings.changes().currentClassName(element);
    try {
      return call.loadClass(prefix.concat(name).concat(suffix));
    } catch (UnavailableClassException e) {
      if (!e.className().equals(name) || settings.allowList().denies(name)) {
        throw e;
      }
      List<Class<?>> nearby = in.types().classesSoFar();
      nearby.add(call.expectedType());
      String declared = formerNames(settings).find(name, nearby, call.classLoader());
      if (declared == null) {
        throw e;
      }
      return call.loadClass(prefix + declared + suffix);
    }
  }

  private FormerNames formerNames(Settings settings) {
    FormerNames names = formerNames;
    if (names == null) {
      names = new FormerNames(settings.allowList());
      formerNames = names;
    }
    return names;
  }
}
