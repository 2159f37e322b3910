package dev.pannier.maven.template;

/** Facts about the rewritten class. In a copied template, each call becomes a constant. */
final class Constants {
  private Constants() {}

  /** Identifies this version of the class in the bytes. */
  static native int fingerprint();

  /** The fields as the build saw them, in the form that {@link Fields} takes. */
  static native String fields();

  static native boolean isRecord();
}
