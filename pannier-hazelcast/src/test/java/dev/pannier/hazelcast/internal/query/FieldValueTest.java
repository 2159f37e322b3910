package dev.pannier.hazelcast.internal.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An index silently loses entries unless its order is total. */
final class FieldValueTest {
  @Test
  void ordersNumbersOfAllTypesByValue() {
    long large = (1L << 53) + 1;
    List<List<Object>> ascending =
        List.of(
            List.of(Double.NEGATIVE_INFINITY, Float.NEGATIVE_INFINITY),
            List.of(new BigDecimal("-1e400")),
            List.of(Long.MIN_VALUE, -0x1p63),
            List.of(new BigDecimal("-1e-400")),
            List.of(0, -0.0, 0.0f, new BigDecimal("0.00")),
            List.of(0.1, 0.1f, new BigDecimal("0.10")),
            List.of(new BigDecimal("0.1000000000000000000001")),
            List.of((byte) 1, (short) 1, 1L, 1.0, BigInteger.ONE),
            List.of(large - 1, 0x1p53),
            List.of(large, BigInteger.valueOf(large)),
            List.of(Long.MAX_VALUE),
            List.of(0x1p63, BigInteger.TWO.pow(63)),
            List.of(new BigDecimal("1e400")),
            List.of(Double.POSITIVE_INFINITY));
    for (int i = 0; i < ascending.size(); i++) {
      for (int j = 0; j < ascending.size(); j++) {
        for (Object left : ascending.get(i)) {
          for (Object right : ascending.get(j)) {
            FieldValue first = FieldValue.of(left);
            FieldValue second = FieldValue.of(right);
            assertThat(Integer.signum(first.compareTo(second)))
                .as("%s to %s", left, right)
                .isEqualTo(Integer.signum(i - j));
            assertThat(first).isStrictlyBetween(second.belowAll(), second.aboveAll());
            assertThat(first.compareTo(second.justAbove()) > 0).isEqualTo(i > j);
            assertThat(i != j || first.hashCode() == second.hashCode()).isTrue();
          }
        }
      }
    }
  }
}
