package dev.pannier.benchmarks.contender;

import com.google.common.collect.ArrayListMultimap;
import dev.pannier.benchmarks.model.Account;
import dev.pannier.benchmarks.model.Article;
import dev.pannier.benchmarks.model.Cart;
import dev.pannier.benchmarks.model.Catalog;
import dev.pannier.benchmarks.model.Expression;
import dev.pannier.benchmarks.model.Image;
import dev.pannier.benchmarks.model.Item;
import dev.pannier.benchmarks.model.Media;
import dev.pannier.benchmarks.model.MediaContent;
import dev.pannier.benchmarks.model.Node;
import dev.pannier.benchmarks.model.Numbers;
import dev.pannier.benchmarks.model.PaymentException;
import dev.pannier.benchmarks.model.Series;
import dev.pannier.benchmarks.model.Shipment;
import dev.pannier.benchmarks.model.Statistics;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** The classes that the peers' fastest modes register. */
final class Registrations {
  private Registrations() {}

  static List<Class<?>> classes() {
    return Stream.concat(
            Stream.of(
                    Cart.class,
                    Item.class,
                    MediaContent.class,
                    Media.class,
                    Image.class,
                    Numbers.class,
                    Node.class,
                    Shipment.class,
                    Expression.class,
                    Article.class,
                    Series.class,
                    Statistics.class,
                    Account.class,
                    Catalog.class)
                .flatMap(type -> Stream.of(type.getNestMembers())),
            Stream.of(
                ArrayList.class,
                HashMap.class,
                HashSet.class,
                Date.class,
                Instant.class,
                LocalDate.class,
                BigDecimal.class,
                UUID.class,
                byte[].class,
                int[].class,
                long[].class,
                double[].class,
                PaymentException.class,
                IOException.class,
                ArrayListMultimap.class))
        .toList();
  }
}
