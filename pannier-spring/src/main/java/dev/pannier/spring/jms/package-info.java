/** A message converter for Spring JMS. */
@NullMarked
package dev.pannier.spring.jms;

import org.jspecify.annotations.NullMarked;
