package dev.pannier.hazelcast.internal.serialization;

import com.hazelcast.core.HazelcastException;

/**
 * The exceptions with which one member answers another's call. If one cannot be written or read,
 * Hazelcast drops the answer and leaves the caller waiting, so it is replaced by its text.
 */
final class CallFailures {
  private static final int MAX_CAUSES = 10;

  private CallFailures() {}

  /** Only the stack tells an answer from a stored exception, which must never be replaced. */
  static boolean isInAnswer() {
    String holder =
        StackWalker.getInstance()
            .walk(
                frames ->
                    frames
                        .map(StackWalker.StackFrame::getClassName)
                        .dropWhile(CallFailures::isSerializing)
                        .findFirst()
                        .orElse(""));
    return holder.endsWith(".responses.ErrorResponse")
        || holder.endsWith(".PartitionIteratingOperation$PartitionResponse");
  }

  /** Hazelcast's serializers of collections are in a subpackage, and count as holders. */
  private static boolean isSerializing(String className) {
    String inPackage = className.substring(0, Math.max(0, className.lastIndexOf('.')));
    return inPackage.equals(CallFailures.class.getPackageName())
        || inPackage.equals("com.hazelcast.internal.serialization")
        || inPackage.equals("com.hazelcast.internal.serialization.impl");
  }

  static Throwable asText(Throwable failure, Exception refusal) {
    return asText(failure, " (sent as text: " + refusal.getMessage() + ")", MAX_CAUSES);
  }

  private static Throwable asText(Throwable failure, String note, int causes) {
    Throwable cause = failure.getCause();
    Throwable standIn =
        new HazelcastException(
            failure + note, cause == null || causes == 0 ? null : asText(cause, "", causes - 1));
    standIn.setStackTrace(failure.getStackTrace());
    return standIn;
  }

  static Throwable unreadable(Exception refusal) {
    return new HazelcastException(
        "Another member answered with an exception that cannot be read here: "
            + refusal.getMessage());
  }
}
