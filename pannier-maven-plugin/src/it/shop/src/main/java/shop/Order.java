package shop;

import base.Entity;
import java.util.ArrayList;
import java.util.List;

public class Order extends Entity {
  private List<Line> lines = new ArrayList<>();

  public List<Line> lines() {
    return lines;
  }
}
