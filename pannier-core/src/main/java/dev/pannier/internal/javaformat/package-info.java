/** Java's own serialization, held to the allow list and the limits. */
@NullMarked
package dev.pannier.internal.javaformat;

import org.jspecify.annotations.NullMarked;
