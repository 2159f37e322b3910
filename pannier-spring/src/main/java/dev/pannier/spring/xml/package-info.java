/** The XML namespace. */
@NullMarked
package dev.pannier.spring.xml;

import org.jspecify.annotations.NullMarked;
