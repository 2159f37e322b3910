package dev.pannier.internal.engine.graph;

/** Finds today's class for a stored name, through the allow list and any declared renames. */
public interface ClassResolver {
  Class<?> resolve(GraphReader in, String storedName);
}
