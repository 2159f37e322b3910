/** Staged records, apart from the types that moved between Spring Batch 5 and 6. */
@NullMarked
package dev.pannier.spring.internal.staging;

import org.jspecify.annotations.NullMarked;
