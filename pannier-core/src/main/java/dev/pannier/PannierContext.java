package dev.pannier;

/** An application's named serializers, its default one, and services for restored objects. */
public final class PannierContext {
  private PannierContext() {}
}
