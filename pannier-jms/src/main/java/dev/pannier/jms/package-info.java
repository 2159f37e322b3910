/** Objects in JMS messages. Start at {@link JmsSerializer}. */
@NullMarked
package dev.pannier.jms;

import org.jspecify.annotations.NullMarked;
