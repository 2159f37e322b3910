package dev.pannier.benchmarks.rewrite;

import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Random;

/** The classes that the build rewrites, and varied values of them. */
@SuppressWarnings("NullAway.Init") // Plain beans, as Kryo's users write them.
final class Model {
  static final List<Class<?>> REWRITTEN = List.of(Employee.class, Order.class, Line.class);

  private Model() {}

  static class Person {
    private long id;
    private String name;
    private String email;
    private int age;
  }

  static class Employee extends Person {
    private String department;
    private double salary;
    private int level;
    private boolean active;
  }

  enum Status {
    OPEN,
    PAID,
    SHIPPED
  }

  static class Order {
    private long id;
    private String customer;
    private Date placed;
    private Status status;
    private List<Line> lines;
  }

  static class Line {
    private String product;
    private int quantity;
    private long unitCents;
  }

  static Employee employee(Random random) {
    Employee employee = new Employee();
    Person person = employee;
    person.id = random.nextLong(10_000_000);
    person.name = name(random);
    person.email = word(random, 'a', 4, 12) + "@example.com";
    person.age = random.nextInt(18, 70);
    employee.department = word(random, 'a', 4, 12);
    employee.salary = random.nextDouble(200_000);
    employee.level = random.nextInt(10);
    employee.active = random.nextBoolean();
    return employee;
  }

  static Order order(Random random) {
    Order order = new Order();
    order.id = random.nextLong(10_000_000);
    order.customer = name(random);
    order.placed = new Date(1_700_000_000_000L + random.nextInt(Integer.MAX_VALUE));
    order.status = Status.values()[random.nextInt(Status.values().length)];
    order.lines = new ArrayList<>();
    for (int left = random.nextInt(1, 10); left > 0; left--) {
      Line line = new Line();
      line.product = word(random, 'A', 6, 14);
      line.quantity = random.nextInt(1, 20);
      line.unitCents = random.nextLong(100, 100_000);
      order.lines.add(line);
    }
    return order;
  }

  /** One name in ten is Cyrillic. */
  private static String name(Random random) {
    return word(random, random.nextInt(10) == 0 ? 'а' : 'a', 8, 20);
  }

  private static String word(Random random, char firstLetter, int shortest, int longest) {
    int length = random.nextInt(shortest, longest + 1);
    return new String(random.ints(length, firstLetter, firstLetter + 26).toArray(), 0, length);
  }
}
