/** Tables, figures and errors as people read them. */
@NullMarked
package dev.pannier.cli.text;

import org.jspecify.annotations.NullMarked;
