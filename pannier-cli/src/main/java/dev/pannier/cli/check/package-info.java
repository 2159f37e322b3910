/** Decides whether a copy is faithful, without the help of the classes in it. */
@NullMarked
package dev.pannier.cli.check;

import org.jspecify.annotations.NullMarked;
