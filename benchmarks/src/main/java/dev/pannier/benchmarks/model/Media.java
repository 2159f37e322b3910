package dev.pannier.benchmarks.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The video of a {@link MediaContent}. */
public final class Media implements Serializable {
  private static final long serialVersionUID = 1L;

  /** What plays the video. */
  public enum Player {
    JAVA,
    FLASH
  }

  private String uri;
  private String title;
  private String format;
  private String copyright;
  private int width;
  private int height;
  private long duration;
  private long size;
  private int bitrate;
  private boolean hasBitrate;
  private Player player;
  private List<String> persons;

  static Media random(Random random, String site, String title) {
    Media media = new Media();
    media.uri = site + ".mpg";
    media.title = title;
    media.format = Texts.digits(random, "video/mpg", 1);
    media.copyright = Texts.letters(random, "", 4);
    media.width = 320 + random.nextInt(1_600);
    media.height = 240 + random.nextInt(840);
    media.duration = random.nextInt(36_000_000);
    media.size = random.nextInt(120_000_000);
    media.bitrate = random.nextInt(500_000);
    media.hasBitrate = random.nextBoolean();
    media.player = random.nextBoolean() ? Player.JAVA : Player.FLASH;
    media.persons = new ArrayList<>();
    media.persons.add(Texts.letters(random, "Anna ", 5));
    media.persons.add(Texts.letters(random, "Łucja ", 5));
    return media;
  }
}
