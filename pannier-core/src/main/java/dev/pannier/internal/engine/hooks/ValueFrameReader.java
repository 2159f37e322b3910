package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.engine.graph.GraphReader;

/** Makes an object with closed fields from a frame that holds plain values, and no JDK stream. */
interface ValueFrameReader {
  /** Returns the object that has this id, without the fields of the application's classes. */
  Object readFrame(GraphReader in, int id) throws Throwable;
}
