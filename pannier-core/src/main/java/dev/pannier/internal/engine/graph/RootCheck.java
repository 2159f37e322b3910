package dev.pannier.internal.engine.graph;

import dev.pannier.UnavailableClassException;
import dev.pannier.internal.engine.schema.Builtin;
import dev.pannier.internal.guard.Call;
import java.io.Serializable;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a root of the wrong type before any of its code runs. Where only that code can tell, the
 * root passes here, and the serializer checks the result.
 */
final class RootCheck {
  private RootCheck() {}

  /**
   * Checks a class that the message defines.
   *
   * @param original the class that the root had before it was replaced, if it was
   */
  static void check(Call call, Class<?> type, @Nullable String original) {
    if (original == null) {
      call.checkRoot(type);
    } else if (!call.expectedType().isAssignableFrom(type)) {
      Class<?> replaced;
      try {
        replaced = call.loadClass(original);
      } catch (UnavailableClassException e) {
        // Surviving the loss of the original class is what a replacement is for.
        return;
      }
      call.checkRoot(replaced);
    }
  }

  /** Checks a type whose values are instances of some subclass. */
  static void checkFamily(Call call, Class<?> family) {
    Class<?> expected = call.expectedType();
    if (!family.isAssignableFrom(expected)
        && expected != Serializable.class
        && expected != RandomAccess.class) {
      call.checkRoot(family);
    }
  }

  static void check(Call call, BuiltinReader reader) {
    Builtin type = reader.type();
    // A zone may be an offset, which has more supertypes; reading one runs no code.
    if (type != Builtin.REPLACED
        && type != Builtin.ZONE_ID
        && (type != Builtin.PROXY || !call.expectedType().isInterface())) {
      Class<?> family = reader.family(call);
      // The JDK's private classes behind an interface extend its abstract ones.
      if (!family.isInterface()
          || !call.expectedType().getName().startsWith("java.util.Abstract")) {
        checkFamily(call, family);
      }
    }
  }
}
