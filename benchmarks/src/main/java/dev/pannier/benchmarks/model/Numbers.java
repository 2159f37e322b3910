package dev.pannier.benchmarks.model;

import java.io.Serializable;
import java.util.Random;

/** Seventeen primitive fields of mixed type and size. */
public final class Numbers implements Serializable {
  private static final long serialVersionUID = 1L;

  private boolean flag;
  private byte b;
  private short s;
  private char c;
  private int i1;
  private int i2;
  private int i3;
  private int i4;
  private int i5;
  private long l1;
  private long l2;
  private long l3;
  private long l4;
  private float f1;
  private float f2;
  private double d1;
  private double d2;

  public static Numbers random(Random random) {
    Numbers numbers = new Numbers();
    numbers.flag = random.nextBoolean();
    numbers.b = (byte) random.nextInt();
    numbers.s = (short) random.nextInt();
    numbers.c = (char) ('a' + random.nextInt(26));
    numbers.i1 = random.nextInt(50);
    numbers.i2 = random.nextInt(10_000);
    numbers.i3 = random.nextInt(-1_000_000, 1_000_000);
    numbers.i4 = random.nextInt();
    numbers.i5 = random.nextInt() >> random.nextInt(Integer.SIZE);
    numbers.l1 = random.nextInt(10_000);
    numbers.l2 = 1_700_000_000_000L + random.nextInt();
    numbers.l3 = random.nextLong();
    numbers.l4 = random.nextLong() >> random.nextInt(Long.SIZE);
    numbers.f1 = random.nextFloat();
    numbers.f2 = random.nextFloat() * 1_000;
    numbers.d1 = random.nextDouble();
    numbers.d2 = random.nextGaussian() * 1e6;
    return numbers;
  }
}
