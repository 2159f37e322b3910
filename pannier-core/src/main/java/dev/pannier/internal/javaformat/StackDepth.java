package dev.pannier.internal.javaformat;

/** The nesting of an object stream, which it shows nowhere but on the thread's stack. */
final class StackDepth {
  private StackDepth() {}

  static int ofWrite() {
    return count("writeObject0");
  }

  static int ofRead() {
    return count("readObject0");
  }

  /** Returns whether the stream has failed, and is now writing the exception into itself. */
  static boolean isWritingItsFailure() {
    return count("writeFatalException") > 0;
  }

  /** Counts calls of a method of the JDK's streams, back to the start of the innermost message. */
  private static int count(String method) {
    long count =
        StackWalker.getInstance()
            .walk(
                frames ->
                    frames
                        .takeWhile(
                            frame -> !frame.getClassName().equals(JavaFormat.class.getName()))
                        .filter(frame -> frame.getClassName().startsWith("java.io.Object"))
                        .filter(frame -> frame.getMethodName().equals(method))
                        .count());
    return (int) count;
  }
}
