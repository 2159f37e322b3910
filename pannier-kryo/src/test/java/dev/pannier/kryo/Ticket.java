package dev.pannier.kryo;

/** A top-level class, so that another loader can define it alone. */
final class Ticket {
  int number = 7;
  Object attachment;
}
