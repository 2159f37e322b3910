/** What serves Spring Batch 5 and 6 alike. */
@NullMarked
package dev.pannier.spring.batch;

import org.jspecify.annotations.NullMarked;
