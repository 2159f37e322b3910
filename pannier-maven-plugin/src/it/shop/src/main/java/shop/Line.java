package shop;

public class Line {
  Order order;
  Price price;
}
