package dev.pannier.maven.template;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import org.jspecify.annotations.Nullable;

/** Stands for the rewritten class, and declares the methods that are generated into it. */
final class Subject {
  private Subject() {}

  static native void writeFields(Subject object, Kryo kryo, Output output);

  /** Fills {@code blank} and returns it. A record has no blank, and is constructed instead. */
  static native Subject readFields(@Nullable Subject blank, Kryo kryo, Input input);

  /** Calls the no-argument constructor, or returns null if there is none. */
  static native @Nullable Subject construct();
}
