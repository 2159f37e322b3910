package dev.pannier.benchmarks.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Random;

/** A small matrix with labels: many short arrays, where {@link Series} has a few long ones. */
public final class Heatmap implements Serializable {
  private static final long serialVersionUID = 1L;

  private String title;
  private String[] columns;
  private double[][] cells;

  public static Heatmap[] randomArray(Random random, int length) {
    Heatmap[] maps = new Heatmap[length];
    Arrays.setAll(maps, i -> random(random));
    return maps;
  }

  private static Heatmap random(Random random) {
    Heatmap map = new Heatmap();
    map.title = Texts.letters(random, "", random.nextInt(8, 30));
    map.columns = new String[random.nextInt(3, 13)];
    Arrays.setAll(map.columns, i -> Texts.letters(random, "", random.nextInt(3, 12)));
    map.cells = new double[random.nextInt(4, 17)][];
    Arrays.setAll(map.cells, i -> random.doubles(map.columns.length).toArray());
    return map;
  }
}
