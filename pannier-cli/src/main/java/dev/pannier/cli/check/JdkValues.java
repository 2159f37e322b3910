package dev.pannier.cli.check;

import java.net.URL;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collection;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What can be seen of the JDK's value types, whose fields are closed. */
final class JdkValues {
  /** Types whose {@code equals} would call that of the application's classes. */
  private static final List<Class<?>> HOLDERS =
      List.of(Collection.class, Map.class, Map.Entry.class, Optional.class, Comparator.class);

  private static final List<Class<?>> MUTABLE = List.of(Date.class, Calendar.class, BitSet.class);

  /** Types that show their state only as text. A URL's {@code equals} asks the network. */
  private static final List<Class<?>> SHOWN_AS_TEXT =
      List.of(
          Number.class,
          CharSequence.class,
          Pattern.class,
          URL.class,
          AtomicBoolean.class,
          AtomicIntegerArray.class,
          AtomicLongArray.class);

  private static final ClassValue<Boolean> IMMUTABLE =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return isJdk(type)
              && type != URL.class
              && !isAny(HOLDERS, type)
              && !isAny(MUTABLE, type)
              && overridesEquals(type);
        }
      };

  private JdkValues() {}

  /** Returns whether {@code equals} tells all about {@code value}, and its identity nothing. */
  static boolean isImmutable(Object value) {
    return value instanceof Enum || value instanceof Class || IMMUTABLE.get(value.getClass());
  }

  /** Returns a stand-in to compare with {@code equals}, or null if {@code value} shows nothing. */
  static @Nullable Object stateOf(Object value) {
    Class<?> type = value.getClass();
    if (type.isArray()) {
      return type.getComponentType().isPrimitive() ? new PrimitiveArray(value) : null;
    } else if (!isJdk(type)) {
      return null;
    } else if (isAny(MUTABLE, type)) {
      return value;
    }
    return isAny(SHOWN_AS_TEXT, type) ? value.toString() : null;
  }

  static boolean isJdk(Class<?> type) {
    String module = type.getModule().getName();
    return module != null && module.startsWith("java.");
  }

  private static boolean isAny(List<Class<?>> kinds, Class<?> type) {
    return kinds.stream().anyMatch(kind -> kind.isAssignableFrom(type));
  }

  private static boolean overridesEquals(Class<?> type) {
    return Arrays.stream(type.getMethods())
        .anyMatch(m -> m.getName().equals("equals") && m.getDeclaringClass() != Object.class);
  }

  private record PrimitiveArray(Object array) {
    @Override
    public boolean equals(Object other) {
      return other instanceof PrimitiveArray that && Objects.deepEquals(array, that.array);
    }

    @Override
    public int hashCode() {
      return Arrays.deepHashCode(new Object[] {array});
    }
  }
}
