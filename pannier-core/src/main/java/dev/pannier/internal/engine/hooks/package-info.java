/** Java's serialization hooks, user codecs, and JDK classes whose fields are closed. */
@NullMarked
package dev.pannier.internal.engine.hooks;

import org.jspecify.annotations.NullMarked;
