package dev.pannier.benchmarks.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Text of which none is Latin-1: a title and five paragraphs of 200 to 1,000 characters. */
public final class Article implements Serializable {
  private static final long serialVersionUID = 1L;

  private String title;
  private List<String> paragraphs;

  public static Article random(Random random) {
    Article article = new Article();
    article.title = Texts.nonLatin(random, 30);
    article.paragraphs = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      article.paragraphs.add(Texts.nonLatin(random, random.nextInt(200, 1_000)));
    }
    return article;
  }
}
