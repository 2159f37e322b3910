/** {@code pannier compare}: time and size for each format and compression. */
@NullMarked
package dev.pannier.cli.compare;

import org.jspecify.annotations.NullMarked;
