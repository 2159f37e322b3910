package dev.pannier.benchmarks.model;

import java.io.Serializable;
import java.util.Random;

/** A preview of a {@link MediaContent}. */
public final class Image implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Which preview this is. */
  public enum Size {
    SMALL,
    LARGE
  }

  private String uri;
  private String title;
  private int width;
  private int height;
  private Size size;

  static Image random(Random random, String uri, String title, Size size) {
    Image image = new Image();
    image.uri = uri;
    image.title = title;
    image.width = 160 + random.nextInt(1_000);
    image.height = 120 + random.nextInt(700);
    image.size = size;
    return image;
  }
}
