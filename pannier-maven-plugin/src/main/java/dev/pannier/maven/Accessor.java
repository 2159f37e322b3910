package dev.pannier.maven;

import java.lang.invoke.MethodHandle;
import org.objectweb.asm.Type;

/**
 * A constant in a generated serializer that serves one field. Being {@code static final}, a method
 * handle there compiles to a plain field access.
 *
 * @param factoryMethod the method of the {@code Fields} template that makes it
 * @param index the field's place in the {@link Layout}
 */
record Accessor(String factoryMethod, int index) {
  static final Type METHOD_HANDLE = Type.getType(MethodHandle.class);
  private static final String OBJECT_FIELD = "objectField";

  static Accessor getter(int index) {
    return new Accessor("getter", index);
  }

  static Accessor setter(int index) {
    return new Accessor("setter", index);
  }

  static Accessor objectField(int index) {
    return new Accessor(OBJECT_FIELD, index);
  }

  String name() {
    return factoryMethod + index;
  }

  Type type(Plan plan) {
    return factoryMethod.equals(OBJECT_FIELD)
        ? Template.OBJECT_FIELD.copyFor(plan.type().internalName())
        : METHOD_HANDLE;
  }
}
