/** What a format or a compression implements, and what Pannier gives it in return. */
@NullMarked
package dev.pannier.spi;

import org.jspecify.annotations.NullMarked;
