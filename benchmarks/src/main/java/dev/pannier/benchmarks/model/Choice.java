package dev.pannier.benchmarks.model;

import java.util.Random;

/** Random picks among constants. */
final class Choice {
  private Choice() {}

  /** Returns one of the options itself, so that values share it as they would share a constant. */
  @SafeVarargs
  static <T> T of(Random random, T... options) {
    return options[random.nextInt(options.length)];
  }
}
