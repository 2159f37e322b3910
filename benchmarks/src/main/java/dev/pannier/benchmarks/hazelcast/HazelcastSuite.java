package dev.pannier.benchmarks.hazelcast;

import com.hazelcast.config.Config;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.harness.Jvm;
import dev.pannier.benchmarks.suite.Request;
import dev.pannier.benchmarks.suite.Suite;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;

/** Runs each of its parts in a JVM of its own. */
public final class HazelcastSuite implements Suite {
  /** What can be measured. */
  public enum Part {
    CALLS,
    LARGE,
    STORAGE,
    QUERIES
  }

  /** What Hazelcast's documentation asks for, and room for a member for each row. */
  private static final List<String> JVM_ARGS =
      List.of(
          "-Xms3g",
          "-Xmx3g",
          "--add-exports=java.base/jdk.internal.ref=ALL-UNNAMED",
          "--add-opens=java.base/java.lang=ALL-UNNAMED",
          "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
          "--add-opens=java.management/sun.management=ALL-UNNAMED",
          "--add-opens=jdk.management/com.sun.management.internal=ALL-UNNAMED");

  private final List<Part> parts;

  public HazelcastSuite(Part... parts) {
    this.parts = List.of(parts);
  }

  @Override
  public void run(Request request, PrintWriter out) throws IOException, InterruptedException {
    Jvm jvm = request.jvm().with(JVM_ARGS).with(Contender.FORY.jvmArgs());
    int runs = request.procedure().slices() + 1; // Five by default, as in Hazelcast's comparison.
    for (Part part : parts) {
      Jvm.Task<String> task =
          switch (part) {
            case CALLS -> new Calls(false, runs);
            case LARGE -> new Calls(true, runs);
            case STORAGE -> new Transactions(runs);
            case QUERIES -> new Queries(runs);
          };
      out.println(jvm.call(task));
    }
  }

  static HazelcastInstance start(Config config) {
    return Hazelcast.newHazelcastInstance(config.setProperty("hazelcast.logging.type", "none"));
  }
}
