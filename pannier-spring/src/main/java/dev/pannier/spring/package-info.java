/** Pannier behind Spring's own serializer interfaces, and the settings of a declared serializer. */
@NullMarked
package dev.pannier.spring;

import org.jspecify.annotations.NullMarked;
