/** Shows one message without its classes. */
@NullMarked
package dev.pannier.cli.inspect;

import org.jspecify.annotations.NullMarked;
