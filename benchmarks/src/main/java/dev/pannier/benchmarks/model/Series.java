package dev.pannier.benchmarks.model;

import java.io.Serializable;
import java.util.Random;

/** Primitive arrays that take 21 bytes of memory for each reading. */
public final class Series implements Serializable {
  private static final long serialVersionUID = 1L;

  private long[] times;
  private double[] values;
  private int[] counts;
  private byte[] flags;

  public static Series random(Random random, int readings) {
    Series series = new Series();
    series.times = random.longs(readings, 1_700_000_000_000L, 1_800_000_000_000L).toArray();
    series.values = random.doubles(readings).toArray();
    series.counts = random.ints(readings, 0, 1_000_000).toArray();
    series.flags = new byte[readings];
    random.nextBytes(series.flags);
    return series;
  }
}
