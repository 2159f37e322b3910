package dev.pannier.benchmarks.suite;

import java.io.IOException;
import java.io.PrintWriter;

/** Measures one thing and prints it as Markdown. */
public interface Suite {
  void run(Request request, PrintWriter out) throws IOException, InterruptedException;
}
