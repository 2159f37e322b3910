/** Staging for Spring Batch 6, which Spring Boot 4 brings. */
@NullMarked
package dev.pannier.spring.batch6;

import org.jspecify.annotations.NullMarked;
