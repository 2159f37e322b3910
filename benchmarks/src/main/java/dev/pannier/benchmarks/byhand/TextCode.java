package dev.pannier.benchmarks.byhand;

import static dev.pannier.benchmarks.byhand.ByHand.field;

import dev.pannier.benchmarks.model.Article;
import java.lang.invoke.VarHandle;
import java.util.List;

/** The workload {@code text}. */
final class TextCode {
  static final Type ARTICLE = Type.of(new Article());
  private static final VarHandle ARTICLE_TITLE = field(Article.class, "title");
  private static final VarHandle ARTICLE_PARAGRAPHS = field(Article.class, "paragraphs");

  private TextCode() {}

  static void write(Output out, Article article) {
    if (!out.open(article, ARTICLE)) {
      return;
    }
    out.string((String) ARTICLE_TITLE.get(article));
    out.strings((List<?>) ARTICLE_PARAGRAPHS.get(article));
  }

  /** Reads what follows the definition. */
  static Article read(Input in) {
    Article article = in.add(new Article());
    ARTICLE_TITLE.set(article, in.string());
    ARTICLE_PARAGRAPHS.set(article, in.strings());
    return article;
  }
}
