package dev.pannier.hazelcast;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;

/**
 * The numbers at a path, without the nulls.
 *
 * @param count how many there are
 * @param sum their exact sum
 * @param min the least, unless there are none
 * @param max the greatest, unless there are none
 */
public record Statistics(
    long count, BigDecimal sum, Optional<BigDecimal> min, Optional<BigDecimal> max) {

  /** Returns the mean to 34 digits, unless there are no numbers. */
  public Optional<BigDecimal> average() {
    return count == 0
        ? Optional.empty()
        : Optional.of(sum.divide(BigDecimal.valueOf(count), MathContext.DECIMAL128));
  }
}
