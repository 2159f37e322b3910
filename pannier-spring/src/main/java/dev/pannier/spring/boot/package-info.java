/** Spring Boot's auto-configuration, from the {@code pannier.*} properties. */
@NullMarked
package dev.pannier.spring.boot;

import org.jspecify.annotations.NullMarked;
