/** Generates the bytecode that moves the fields of one class. */
@NullMarked
package dev.pannier.internal.engine.codegen;

import org.jspecify.annotations.NullMarked;
