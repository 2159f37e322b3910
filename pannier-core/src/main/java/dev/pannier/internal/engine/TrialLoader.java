package dev.pannier.internal.engine;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the classes of a value that was just written, whichever loaders they came from. */
final class TrialLoader extends ClassLoader {
  private final Set<ClassLoader> loaders;

  private TrialLoader(Set<ClassLoader> loaders) {
    super(null);
    this.loaders = loaders;
  }

  static ClassLoader over(List<Object> objects, ClassLoader ofCall) {
    Set<ClassLoader> loaders = new LinkedHashSet<>();
    for (Object object : objects) {
      if (object.getClass().getClassLoader() != null) {
        loaders.add(object.getClass().getClassLoader());
      }
    }
    loaders.add(ofCall);
    // A loader that reaches all the others keeps the cached readers of use.
    for (ClassLoader candidate : loaders) {
      Set<ClassLoader> unreached = new LinkedHashSet<>(loaders);
      for (ClassLoader parent = candidate; parent != null; parent = parent.getParent()) {
        unreached.remove(parent);
      }
      if (unreached.isEmpty()) {
        return candidate;
      }
    }
    return new TrialLoader(loaders);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    for (ClassLoader loader : loaders) {
      try {
        return Class.forName(name, false, loader);
      } catch (ClassNotFoundException e) {
        // The next one may have it.
      }
    }
    throw new ClassNotFoundException(name);
  }
}
