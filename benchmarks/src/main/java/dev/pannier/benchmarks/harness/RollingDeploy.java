package dev.pannier.benchmarks.harness;

import dev.pannier.benchmarks.contender.Serializer;
import dev.pannier.benchmarks.model.Cart;

/** Two releases of an application, of which each reads what the other wrote last. */
final class RollingDeploy implements Serializer {
  private final Serializer current;
  private final Serializer next;
  private boolean currentWroteLast;

  RollingDeploy(Serializer current, Serializer next) {
    this.current = current;
    this.next = next;
  }

  @Override
  public byte[] write(Object value) {
    currentWroteLast = value instanceof Cart;
    return (currentWroteLast ? current : next).write(value);
  }

  @Override
  public Object read(byte[] message) {
    return (currentWroteLast ? next : current).read(message);
  }
}
