package dev.pannier.kryo.internal.guard;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;

/** A Java stream inside a Kryo message, which writes only allowed classes. */
public class GuardedObjectOutput extends ObjectOutputStream {
  private final Guard guard;

  public GuardedObjectOutput(OutputStream out, Guard guard) throws IOException {
    super(out);
    this.guard = guard;
  }

  @Override
  protected void annotateClass(Class<?> type) {
    guard.checkAllowed(type);
  }

  @Override
  protected void annotateProxyClass(Class<?> type) {
    guard.checkAllowed(type);
  }
}
