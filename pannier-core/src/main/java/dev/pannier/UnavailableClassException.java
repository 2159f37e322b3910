package dev.pannier;

import org.jspecify.annotations.Nullable;

/** A class is not on the allow list, or the class loader does not have it. */
public final class UnavailableClassException extends SerializationException {
  private static final long serialVersionUID = 1L;

  private final String className;
  private final boolean missing;

  private UnavailableClassException(
      String message, String className, boolean missing, @Nullable Throwable cause) {
    super(message, cause);
    this.className = className;
    this.missing = missing;
  }

  /** Creates the exception for a class that the allow list refuses. */
  public static UnavailableClassException notAllowed(String className, String message) {
    return new UnavailableClassException(message, className, false, null);
  }

  /** Creates the exception for an allowed class that could not be loaded. */
  public static UnavailableClassException missing(String className, @Nullable Throwable cause) {
    String message =
        "Class "
            + className
            + " was not found. Add it to the class path or pass the loader that has it. If it was"
            + " renamed, declare its old name with @FormerName or renamedClass(...)";
    return new UnavailableClassException(message, className, true, cause);
  }

  /** Returns the name of the class, as {@link Class#getName()} gives it. */
  public String className() {
    return className;
  }

  /** Returns true if the class could not be loaded, and false if it is not allowed. */
  public boolean isMissing() {
    return missing;
  }
}
