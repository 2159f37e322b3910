/** Staging for Spring Batch 5, which Spring Boot 3.5 brings. */
@NullMarked
package dev.pannier.spring.batch5;

import org.jspecify.annotations.NullMarked;
