/** Objects in JMS messages. Start at {@link dev.pannier.jms.JmsSerializer}. */
@org.jspecify.annotations.NullMarked
module dev.pannier.jms {
  requires transitive dev.pannier;
  requires transitive jakarta.messaging;
  requires static org.jspecify;

  exports dev.pannier.jms;
}
