package dev.pannier.benchmarks.byhand;

import static dev.pannier.benchmarks.byhand.ByHand.field;
import static dev.pannier.benchmarks.byhand.Message.CHAR;
import static dev.pannier.benchmarks.byhand.Message.DOUBLE;
import static dev.pannier.benchmarks.byhand.Message.FLOAT;
import static dev.pannier.benchmarks.byhand.Message.INT;
import static dev.pannier.benchmarks.byhand.Message.LONG;

import com.google.common.primitives.Bytes;
import dev.pannier.benchmarks.model.Numbers;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/** The workload {@code numbers}. It holds no references and has one size, so it needs no state. */
final class NumbersCode {
  private static final byte[] START = Bytes.concat(Type.HEADER, Type.of(new Numbers()).bytes());
  private static final int SIZE = START.length + 82;

  private static final VarHandle B = field(Numbers.class, "b");
  private static final VarHandle C = field(Numbers.class, "c");
  private static final VarHandle D1 = field(Numbers.class, "d1");
  private static final VarHandle D2 = field(Numbers.class, "d2");
  private static final VarHandle F1 = field(Numbers.class, "f1");
  private static final VarHandle F2 = field(Numbers.class, "f2");
  private static final VarHandle FLAG = field(Numbers.class, "flag");
  private static final VarHandle I1 = field(Numbers.class, "i1");
  private static final VarHandle I2 = field(Numbers.class, "i2");
  private static final VarHandle I3 = field(Numbers.class, "i3");
  private static final VarHandle I4 = field(Numbers.class, "i4");
  private static final VarHandle I5 = field(Numbers.class, "i5");
  private static final VarHandle L1 = field(Numbers.class, "l1");
  private static final VarHandle L2 = field(Numbers.class, "l2");
  private static final VarHandle L3 = field(Numbers.class, "l3");
  private static final VarHandle L4 = field(Numbers.class, "l4");
  private static final VarHandle S = field(Numbers.class, "s");

  private NumbersCode() {}

  static byte[] write(Numbers numbers) {
    byte[] bytes = Arrays.copyOf(START, SIZE);
    int at = START.length;
    bytes[at] = (byte) B.get(numbers);
    CHAR.set(bytes, at + 1, (char) C.get(numbers));
    DOUBLE.set(bytes, at + 3, (double) D1.get(numbers));
    DOUBLE.set(bytes, at + 11, (double) D2.get(numbers));
    FLOAT.set(bytes, at + 19, (float) F1.get(numbers));
    FLOAT.set(bytes, at + 23, (float) F2.get(numbers));
    bytes[at + 27] = (byte) ((boolean) FLAG.get(numbers) ? 1 : 0);
    INT.set(bytes, at + 28, (int) I1.get(numbers));
    INT.set(bytes, at + 32, (int) I2.get(numbers));
    INT.set(bytes, at + 36, (int) I3.get(numbers));
    INT.set(bytes, at + 40, (int) I4.get(numbers));
    INT.set(bytes, at + 44, (int) I5.get(numbers));
    LONG.set(bytes, at + 48, (long) L1.get(numbers));
    LONG.set(bytes, at + 56, (long) L2.get(numbers));
    LONG.set(bytes, at + 64, (long) L3.get(numbers));
    LONG.set(bytes, at + 72, (long) L4.get(numbers));
    CHAR.set(bytes, at + 80, (char) (short) S.get(numbers));
    return bytes;
  }

  static boolean matches(byte[] bytes) {
    return bytes.length == SIZE && Arrays.equals(bytes, 0, START.length, START, 0, START.length);
  }

  static Numbers read(byte[] bytes) {
    Numbers numbers = new Numbers();
    int at = START.length;
    B.set(numbers, bytes[at]);
    C.set(numbers, (char) CHAR.get(bytes, at + 1));
    D1.set(numbers, (double) DOUBLE.get(bytes, at + 3));
    D2.set(numbers, (double) DOUBLE.get(bytes, at + 11));
    F1.set(numbers, (float) FLOAT.get(bytes, at + 19));
    F2.set(numbers, (float) FLOAT.get(bytes, at + 23));
    FLAG.set(numbers, bytes[at + 27] != 0);
    I1.set(numbers, (int) INT.get(bytes, at + 28));
    I2.set(numbers, (int) INT.get(bytes, at + 32));
    I3.set(numbers, (int) INT.get(bytes, at + 36));
    I4.set(numbers, (int) INT.get(bytes, at + 40));
    I5.set(numbers, (int) INT.get(bytes, at + 44));
    L1.set(numbers, (long) LONG.get(bytes, at + 48));
    L2.set(numbers, (long) LONG.get(bytes, at + 56));
    L3.set(numbers, (long) LONG.get(bytes, at + 64));
    L4.set(numbers, (long) LONG.get(bytes, at + 72));
    S.set(numbers, (short) (char) CHAR.get(bytes, at + 80));
    return numbers;
  }
}
