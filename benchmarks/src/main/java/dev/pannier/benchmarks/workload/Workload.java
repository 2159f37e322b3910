package dev.pannier.benchmarks.workload;

import dev.pannier.benchmarks.model.Account;
import dev.pannier.benchmarks.model.Article;
import dev.pannier.benchmarks.model.AuditEvent;
import dev.pannier.benchmarks.model.Cart;
import dev.pannier.benchmarks.model.Catalog;
import dev.pannier.benchmarks.model.CrawlJob;
import dev.pannier.benchmarks.model.Deployment;
import dev.pannier.benchmarks.model.Envelope;
import dev.pannier.benchmarks.model.Expression;
import dev.pannier.benchmarks.model.Heatmap;
import dev.pannier.benchmarks.model.ImportException;
import dev.pannier.benchmarks.model.JdkValues;
import dev.pannier.benchmarks.model.MediaContent;
import dev.pannier.benchmarks.model.Node;
import dev.pannier.benchmarks.model.Numbers;
import dev.pannier.benchmarks.model.Order;
import dev.pannier.benchmarks.model.PaymentException;
import dev.pannier.benchmarks.model.PolicyRow;
import dev.pannier.benchmarks.model.PriceBook;
import dev.pannier.benchmarks.model.SearchResponse;
import dev.pannier.benchmarks.model.Series;
import dev.pannier.benchmarks.model.Shipment;
import dev.pannier.benchmarks.model.Statistics;
import dev.pannier.benchmarks.model.WebSession;
import dev.pannier.benchmarks.model.Workflow;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** A shape of value. Every run draws the same values of it, which differ from each other. */
public enum Workload {
  CART(512),
  MEDIA(512),
  NUMBERS(1024),
  CARTS1M(2),
  MAPS(128),
  GRAPH(32),

  RECORDS(256),
  TREES(64),
  TEXT(64),
  ARRAYS(2),
  BOXES(32),
  TINY(1024),
  HOOKS(128),
  EXCEPTIONS(32),
  GUAVA(64),
  /** Carts, each written by one version of their classes and read by the other. */
  CHANGED(512),

  /** The middle size of the compression suite. */
  CARTS10K(32),

  ORDERS(128),
  ROWS(2),
  IMMUTABLES(128),
  MATRICES(4),
  THROWN(32),
  RARE(64),

  SESSION(256),
  COMMAND(512),
  RESPONSE(16),
  WORKFLOW(64),
  AUDIT(2),
  PRICES(2);

  private static final long SEED = 1;

  private final int valueCount;

  Workload(int valueCount) {
    this.valueCount = valueCount;
  }

  /** Returns the six workloads behind the headline figure. */
  public static List<Workload> core() {
    return List.copyOf(EnumSet.range(CART, GRAPH));
  }

  /** Returns the workloads that cover the other kinds of class. */
  public static List<Workload> wide() {
    return List.copyOf(EnumSet.range(RECORDS, CHANGED));
  }

  /** Returns the core workloads, then the wide ones. */
  public static List<Workload> all() {
    return List.copyOf(EnumSet.range(CART, CHANGED));
  }

  /** Returns more workloads that the engine is tuned on, outside the warm-up and the main means. */
  public static List<Workload> further() {
    return List.copyOf(EnumSet.range(ORDERS, RARE));
  }

  /** Returns the held-out workloads: they test the tuning, so replace them once tuned to. */
  public static List<Workload> unseen() {
    return List.copyOf(EnumSet.range(SESSION, PRICES));
  }

  /** Returns whether this is further or unseen, so its classes are not registered or warmed up. */
  public boolean isExtra() {
    return further().contains(this) || unseen().contains(this);
  }

  /** Returns how many values a benchmark goes through in turn. */
  public int valueCount() {
    return valueCount;
  }

  /** Returns new objects for this workload's values. */
  public Object[] newValues() {
    Random random = new Random(SEED);
    Object[] values = new Object[valueCount];
    for (int i = 0; i < valueCount; i++) {
      values[i] = newValue(random);
    }
    return values;
  }

  private Object newValue(Random random) {
    return switch (this) {
      case CART, CHANGED -> Cart.random(random, 3);
      case MEDIA -> MediaContent.random(random);
      case NUMBERS -> Numbers.random(random);
      case CARTS1M -> Cart.randomList(random, 8_000);
      case MAPS -> JdkValues.document(random, 3);
      case GRAPH -> Node.randomGraph(random, 200);
      case RECORDS -> Shipment.random(random);
      case TREES -> Expression.random(random, 6);
      case TEXT -> Article.random(random);
      case ARRAYS -> Series.random(random, 50_000);
      case BOXES -> Statistics.random(random);
      case TINY -> JdkValues.tiny(random);
      case HOOKS -> Account.random(random);
      case EXCEPTIONS -> PaymentException.random(random);
      case GUAVA -> Catalog.random(random);
      case CARTS10K -> Cart.randomList(random, 75);
      case ORDERS -> Order.random(random);
      case ROWS -> PolicyRow.randomList(random, 2_000);
      case IMMUTABLES -> Deployment.random(random);
      case MATRICES -> Heatmap.randomArray(random, 200);
      case THROWN -> ImportException.random(random);
      case RARE -> CrawlJob.random(random);
      case SESSION -> WebSession.random(random);
      case COMMAND -> Envelope.random(random);
      case RESPONSE -> SearchResponse.random(random);
      case WORKFLOW -> Workflow.random(random);
      case AUDIT -> AuditEvent.randomBatch(random, 1_000);
      case PRICES -> PriceBook.random(random, 4_000);
    };
  }

  /** Returns whether even a peer's fastest mode has to track references. */
  public boolean hasCycles() {
    // An exception without a cause points to itself.
    return this == GRAPH || this == EXCEPTIONS || this == ORDERS || this == THROWN;
  }

  /** Returns what has to be the same in {@code value} and in its copy. */
  public Object checkedPart(Object value) {
    return switch (this) {
      case HOOKS -> ((Account) value).withTransientState();
      case GUAVA -> ((Catalog) value).withTransientState();
      case CHANGED -> value.toString();
      default -> value;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
