/** The wire format, and reading a message by its stored definitions alone. Loads no class. */
@NullMarked
package dev.pannier.internal.engine.schema;

import org.jspecify.annotations.NullMarked;
