/** Looks into a native message without its classes. Start at {@link StoredMessage}. */
@NullMarked
package dev.pannier.inspect;

import org.jspecify.annotations.NullMarked;
