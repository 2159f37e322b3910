package dev.pannier.conformance.versions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pannier.conformance.versions.Version.Member;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A model of what one version's objects must read as in another. Its arithmetic is exact. */
record Rules(Version writer, Version reader) {
  private static final Object MISFIT = new Object();

  /** Returns what an error may name; nothing, if the read must succeed. */
  List<String> obstacles(List<Object> holders) {
    List<String> names = new ArrayList<>();
    if (writer.style() == Version.Style.HOOKED && reader.style() == Version.Style.RECORD) {
      // What a hook wrote has no place in a record.
      names.add("another kind");
    }
    for (Object holder : holders) {
      for (Member member : reader.members()) {
        if (expected(holder, member) == MISFIT) {
          names.add("Holder." + member.name());
        }
        if (isStored(member) && Holders.isGone(Holders.get(holder, member.id()))) {
          names.add("shop.Gone");
        }
      }
    }
    return names;
  }

  void assertFollowed(Object original, Object copy) {
    compare(original, copy, new IdentityHashMap<>());
  }

  private void compare(Object original, Object copy, Map<Object, Object> copies) {
    if (original == null || original instanceof Comparable) {
      assertThat(copy).isEqualTo(original);
      return;
    }
    Object earlier = copies.putIfAbsent(original, Objects.requireNonNull(copy));
    if (earlier != null) {
      assertThat(copy == earlier).as("still shared").isTrue();
    } else if (original instanceof Collection<?> members) {
      Object[] copied = ((Collection<?>) copy).toArray();
      assertThat(copy.getClass()).isEqualTo(original.getClass());
      assertThat(copied.length).isEqualTo(members.size());
      for (int i = 0; i < copied.length; i++) {
        compare(members.toArray()[i], copied[i], copies);
      }
    } else if (original instanceof int[]) {
      assertThat(copy).isEqualTo(original);
    } else {
      assertThat(copy.getClass().getName()).isEqualTo(reader.className());
      for (Member member : reader.members()) {
        compare(expected(original, member), Holders.get(copy, member.name()), copies);
      }
    }
  }

  private Object expected(Object original, Member member) {
    if (isStored(member)) {
      return converted(Holders.get(original, member.id()), member.type());
    }
    Object initial =
        reader.style() == Version.Style.INITIALIZED
            ? VersionLoader.initialValue(member.type())
            : null;
    return initial != null ? initial : Array.get(Array.newInstance(member.type(), 1), 0);
  }

  private boolean isStored(Member member) {
    return writer.members().stream().anyMatch(stored -> stored.id().equals(member.id()));
  }

  private static Object converted(Object value, Class<?> type) {
    if (value == null) {
      return type.isPrimitive() ? MISFIT : null;
    } else if (boxOf(type).isInstance(value)) {
      return value;
    }
    BigDecimal number = exactly(value);
    Object nearest = number == null ? null : nearest(number, type);
    return nearest != null && exactly(nearest).compareTo(number) == 0 ? nearest : MISFIT;
  }

  /** Returns the number in the box for this type, exact or not; null if that holds no numbers. */
  static Object nearest(BigDecimal number, Class<?> type) {
    List<Object> boxes =
        List.of(
            number.byteValue(),
            number.shortValue(),
            (char) number.intValue(),
            number.intValue(),
            number.longValue(),
            number.floatValue(),
            number.doubleValue());
    return boxes.stream().filter(boxOf(type)::isInstance).findAny().orElse(null);
  }

  private static Class<?> boxOf(Class<?> type) {
    return MethodType.methodType(type).wrap().returnType();
  }

  private static BigDecimal exactly(Object value) {
    if (value instanceof Float || value instanceof Double) {
      return new BigDecimal(((Number) value).doubleValue());
    } else if (value instanceof Number whole) {
      return BigDecimal.valueOf(whole.longValue());
    }
    return value instanceof Character letter ? BigDecimal.valueOf(letter) : null;
  }
}
