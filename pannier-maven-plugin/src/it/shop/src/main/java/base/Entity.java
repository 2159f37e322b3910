package base;

public abstract class Entity {
  private long id;

  public long id() {
    return id;
  }

  public void id(long id) {
    this.id = id;
  }
}
