package dev.pannier.benchmarks.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A video and its two preview images, in the shape that the jvm-serializers project made common.
 */
public final class MediaContent implements Serializable {
  private static final long serialVersionUID = 1L;

  private Media media;
  private List<Image> images;

  public static MediaContent random(Random random) {
    String site = Texts.letters(random, "http://example.com/", 5 + random.nextInt(5));
    String title = Texts.letters(random, "Keynote ", 5 + random.nextInt(5));
    MediaContent content = new MediaContent();
    content.media = Media.random(random, site, title);
    content.images = new ArrayList<>();
    content.images.add(Image.random(random, site + "_large.jpg", title, Image.Size.LARGE));
    content.images.add(Image.random(random, site + "_small.jpg", title, Image.Size.SMALL));
    return content;
  }
}
