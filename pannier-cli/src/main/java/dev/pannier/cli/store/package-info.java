/** Looks into, checks and changes a storage directory. */
@NullMarked
package dev.pannier.cli.store;

import org.jspecify.annotations.NullMarked;
