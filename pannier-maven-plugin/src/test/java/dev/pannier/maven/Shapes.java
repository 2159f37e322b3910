package dev.pannier.maven;

/**
 * Classes of many shapes. Each static method of {@code shop.Samples} returns a value; those whose
 * name starts with "cycle" need references.
 */
final class Shapes {
  static final String[] SOURCES = {
    """
    package base;
    public class Entity<K> {
      private long id; String label; protected K key; private Hidden hidden; private final int born;
      public transient int cache = 7;
      static class Hidden { int depth; }
      protected Entity() { born = 0; }
      protected Entity(long id, K key) {
        this.id = id; this.key = key; label = "parent"; born = 3; cache = 9;
        hidden = new Hidden(); hidden.depth = 4;
      }
    }
    """,
    """
    package shop;
    public class Model {
      static class Primitives {
        private boolean z; private byte b; private char c; private short s; private volatile int i;
        private long j; private float f; private double d; static int ignored = 1;
        Primitives set(long n) {
          z = n < 0; b = (byte) n; c = (char) n; s = (short) n; i = (int) (n >> 32); j = n;
          f = n < 0 ? -0f : Float.NaN; d = n < 0 ? Double.MIN_VALUE : Double.NEGATIVE_INFINITY;
          return this;
        }
      }
      static class MorePrimitives extends Primitives { private int i = 5; }
      static class Text { String text = "initial"; Text() {} Text(String text) { this.text = text; } }
      static class Child extends base.Entity<String> {
        private long id; String label;
        Child() {}
        Child(long n) { super(n, "key"); id = -n; label = "child"; }
      }
      enum Color { RED, GREEN { @Override public String toString() { return "g"; } } }
      interface Priced {}
      static class Line implements Priced {
        String sku; int count; Order order;
        private Line() {}
        Line(String sku, int count) { this.sku = sku; this.count = count; }
      }
      static class Gift extends Line { String note = "note"; Gift() { super("gift", 1); } }
      static class Order {
        List<Line> lines; Collection<? extends Line> more; ArrayList<Line> exact; Line first;
        Priced priced; Object any;
      }
      static class Values {
        Integer boxed; Long big; Double real; Boolean flag; Date date, from, to;
        BigDecimal amount; Color color, body; Number number;
        int[] ints; String[] strings; Line[] lines; Object[][] grid; Set<Color> colors;
        Map<String, List<Integer>> map; List<String> tags; Class<?> type;
      }
      static class Box<T> { T value; List<T> values; T[] array; base.Plain<T> plain; }
      static class Holder { base.Plain<Integer> plain; List<Box<Long>> boxes; }
      static class NoDefault { int n; transient int t = 8; NoDefault(int n) { this.n = n; } }
      static final class Money {
        private final long cents; private final String currency; private final List<Line> lines;
        Money(long cents, String currency, List<Line> lines) {
          this.cents = cents; this.currency = currency; this.lines = lines;
        }
        List<Line> lines() { return lines; }
      }
      static class FinalLine extends Line { final Date at; FinalLine(Date at) { super("f", 2); this.at = at; } }
      record Point(int y, double x, String name, Object extra) {}
      record Path(List<Point> points, Point start) {}
      record Nothing() {}
      record Pair<T>(T left, T right) {}
      static class Empty {}
      static class Keyed {
        Long id; Set<Keyed> peers = new HashSet<>();
        @Override public int hashCode() { return id.hashCode(); }
      }
    }
    """,
    "package base; public class Plain<T> { public T value; public Object other; }",
    """
    package shop;
    import shop.Model.*;
    import base.Plain;
    public class Samples {
      @SafeVarargs static <T> ArrayList<T> list(T... values) { return new ArrayList<>(Arrays.asList(values)); }
      static Object primitives() {
        return list(new Primitives(), new Primitives().set(Long.MIN_VALUE + 1), new Primitives().set(Long.MAX_VALUE));
      }
      static Object numbersAtEachBoundary() {
        List<Primitives> all = list();
        for (long edge : new long[] {Byte.MIN_VALUE, Byte.MAX_VALUE, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
          for (long n = edge - 2; n <= edge + 2; n++) {
            Primitives p = new Primitives().set(n);
            all.addAll(list(p, new Primitives().set(n << 32)));
          }
        }
        return all;
      }
      static Object inheritedPrimitives() { return new MorePrimitives().set(-123456789012L); }
      static Object strings() {
        List<Text> texts = list(new Text(null));
        for (String unit : List.of("a", "\\u00ff", "\\u0100", "\\ud83d", "\\0")) {
          for (int n : new int[] {0, 1, 2, 33, 64, 65, 124, 125, 252, 253, 3000}) texts.add(new Text(unit.repeat(n)));
        }
        return texts;
      }
      static Object privateAndShadowedFieldsOfAnExcludedParent() { return new Child(42); }
      static Object nulls() { return list(new Order(), new Values(), new Box<>(), new Empty()); }
      static Object subtypes() {
        Order order = new Order();
        order.lines = list(new Gift(), null, new Line("a", 1), new FinalLine(new Date(5)), new Line(null, -1));
        order.more = new LinkedList<>(List.of(new Gift()));
        order.exact = list();
        order.first = new Gift(); order.priced = new Line("p", 3); order.any = List.of(1, "two");
        return order;
      }
      static Object longList() {
        Order order = new Order();
        order.lines = list();
        for (int i = 0; i < 700; i++) order.lines.add(new Line("n" + i, i));
        return order;
      }
      static Object sharing() {
        Order order = new Order();
        Line early = new Line("early", 1), late = new Line("late", 2);
        order.any = early;
        order.exact = list(early, late, late, early);
        order.lines = order.exact; order.more = order.exact; order.first = late;
        return list(order, order.lines, late);
      }
      @SuppressWarnings("unchecked")
      static Object pollutedList() {
        Order order = new Order();
        order.lines = (List) list("text", new Line("a", 1), 3);
        return order;
      }
      static Object values() {
        Values v = new Values();
        v.boxed = 1000; v.big = -1L; v.date = new java.sql.Date(86_400_000); v.amount = new BigDecimal("1.50");
        v.real = -0.0; v.flag = true; v.from = v.to = new Date(-5);
        v.color = Color.RED; v.body = Color.GREEN; v.number = 2.5f; v.ints = new int[] {1, -1};
        v.strings = new String[] {"a", null}; v.lines = new Gift[] {new Gift()};
        v.grid = new Object[][] {{1, new Empty()}, null}; v.colors = EnumSet.allOf(Color.class);
        v.map = new TreeMap<>(Map.of("k", list(1, null))); v.tags = list("x", null, "", "y".repeat(300)); v.type = Line.class;
        return v;
      }
      static class Outer { Plain<String> plain = new Plain<>(); Box<Integer> box = new Box<>(); }
      static Object generics() {
        Holder holder = new Holder();
        holder.plain = new Plain<>(); holder.plain.value = 7;
        Box<Long> box = new Box<>();
        box.value = 1L; box.values = list(2L); box.array = new Long[] {3L}; box.plain = new Plain<>();
        box.plain.value = 4L;
        holder.boxes = list(box);
        Outer outer = new Outer();
        outer.plain.value = "s"; outer.plain.other = holder; outer.box.value = 5;
        return outer;
      }
      static Object noDefaultConstructor() { return list(new NoDefault(1), new NoDefault(2)); }
      static Object finalFields() { return new Money(250, "EUR", list(new Line("a", 1))); }
      static Object records() {
        Point p = new Point(1, 2, "p", new Empty());
        return list(new Path(list(p, null, p, new Point(0, 0, null, null)), p), new Pair<>("l", "r"), new Nothing());
      }
      static Object cycleThroughList() {
        Order order = new Order();
        order.lines = list(new Line("a", 1), new Gift());
        order.lines.forEach(line -> line.order = order);
        order.any = order;
        return order.lines.get(0);
      }
      static Object cycleThroughFinalField() {
        Money money = new Money(1, "USD", list(new Line("a", 1)));
        money.lines().get(0).order = new Order();
        money.lines().get(0).order.any = money;
        return money;
      }
      static Object cycleThroughHashSet() {
        Keyed keyed = new Keyed();
        keyed.id = 9L; keyed.peers.add(keyed);
        return keyed;
      }
    }
    """
  };

  private Shapes() {}
}
