package dev.pannier.benchmarks.byhand;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;

import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.contender.Serializer;
import dev.pannier.benchmarks.model.Article;
import dev.pannier.benchmarks.model.Cart;
import dev.pannier.benchmarks.model.Image;
import dev.pannier.benchmarks.model.Media;
import dev.pannier.benchmarks.model.MediaContent;
import dev.pannier.benchmarks.workload.Workload;
import dev.pannier.cli.check.CopyCheck;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class ByHandTest {
  private final Serializer pannier = Contender.PANNIER.create(getClass().getClassLoader(), false);
  private final Serializer byHand = Contender.BY_HAND.create(getClass().getClassLoader(), false);

  @ParameterizedTest
  @EnumSource(names = {"CART", "MEDIA", "NUMBERS", "TEXT"})
  void makesAndReadsPanniersBytes(Workload workload) {
    Arrays.stream(workload.newValues()).forEach(this::assertSameAsPannier);
  }

  @Test
  void keepsNullsAndSharedReferences() {
    String latin1 = "é".repeat(100);
    String greek = "λ".repeat(5_000);
    Article article = new Article();
    ByHand.field(Article.class, "paragraphs")
        .set(article, new ArrayList<>(Arrays.asList(latin1, greek, null, "", greek, latin1)));
    MediaContent content = MediaContent.random(new Random(1));
    List<Object> images = imagesOf(content);
    images.addAll(imagesOf(MediaContent.random(new Random(2))));
    images.addAll(Arrays.asList(images.get(0), null, new Image()));
    ByHand.field(MediaContent.class, "media").set(content, new Media());

    List.of(article, content, new Cart()).forEach(this::assertSameAsPannier);
  }

  @ParameterizedTest
  @EnumSource(names = {"CART", "MEDIA", "NUMBERS", "TEXT"})
  void refusesAnotherDefinitionOrLength(Workload workload) {
    byte[] message = pannier.write(workload.newValues()[0]);
    for (int length = 0; length <= message.length + 1; length++) {
      byte[] resized = Arrays.copyOf(message, length);
      if (length != message.length) {
        assertThatRuntimeException().isThrownBy(() -> byHand.read(resized));
      }
    }
    message[20]++;
    assertThatIllegalArgumentException().isThrownBy(() -> byHand.read(message));
  }

  @SuppressWarnings("unchecked")
  private static List<Object> imagesOf(MediaContent content) {
    return (List<Object>) ByHand.field(MediaContent.class, "images").get(content);
  }

  private void assertSameAsPannier(Object value) {
    byte[] message = pannier.write(value);
    assertThat(byHand.write(value)).isEqualTo(message);
    assertThat(CopyCheck.difference(value, byHand.read(message))).isEmpty();
  }
}
