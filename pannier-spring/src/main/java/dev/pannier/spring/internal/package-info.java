/** The beans that XML and Boot configuration share. */
@NullMarked
package dev.pannier.spring.internal;

import org.jspecify.annotations.NullMarked;
