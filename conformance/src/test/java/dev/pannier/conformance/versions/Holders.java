package dev.pannier.conformance.versions;

import dev.pannier.conformance.Portrait;
import dev.pannier.conformance.versions.Version.Member;
import dev.pannier.conformance.versions.Version.Style;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Two instances of one version, whose fields share objects and, unless told not to, cycle. */
final class Holders {
  private static final List<BigDecimal> NUMBERS =
      Stream.of("0", "1", "7", "100", "-1", "200", "70000", "16777217", "9007199254740993", "0.5")
          .map(BigDecimal::new)
          .toList();

  final List<Object> both = new ArrayList<>();

  private final List<Object> shared = new ArrayList<>(List.of(DayOfWeek.MONDAY, new int[] {1}));
  private final List<Object> back = new ArrayList<>(List.of(shared));
  private final Set<Object> set = new HashSet<>();
  private final ClassLoader loader;

  /** Takes the choice of a value for each field. */
  Holders(Version version, Function<Member, Integer> choices, boolean cyclic)
      throws ReflectiveOperationException {
    this.loader = new VersionLoader(version, true);
    Class<?> type = loader.loadClass(version.className());
    for (int offset = 0; offset < 2; offset++) {
      List<Object> values = new ArrayList<>();
      for (Member member : version.members()) {
        values.add(value(member.type(), choices.apply(member) + offset));
      }
      Object holder;
      if (version.style() == Style.RECORD) {
        holder = type.getConstructors()[0].newInstance(values.toArray());
      } else {
        holder = create(type);
        for (int i = 0; i < values.size(); i++) {
          field(holder, version.members().get(i).name()).set(holder, values.get(i));
        }
      }
      both.add(holder);
    }
    if (cyclic) {
      back.addAll(List.of(back, both.get(1)));
      set.add(both.get(0));
    }
  }

  static Object get(Object holder, String name) {
    return Portrait.read(field(holder, name), holder);
  }

  static boolean isGone(Object value) {
    return value != null && value.getClass().getName().equals("shop.Gone");
  }

  private Object value(Class<?> type, int choice) throws ReflectiveOperationException {
    if (type == boolean.class) {
      return choice % 2 == 0;
    } else if (type == String.class) {
      return choice % 3 == 0 ? null : "text ".repeat(choice % 3 == 1 ? 1 : 20).intern();
    } else if (type == List.class) {
      return choice % 2 == 0 ? shared : back;
    } else if (type == Object.class) {
      return switch (choice % 8) {
        case 0 -> null;
        case 1 -> choice;
        case 2 -> shared;
        case 3 -> back;
        case 4 -> set;
        case 5 -> both.isEmpty() ? shared.get(1) : both.get(0);
        default -> gone(choice % 8 == 6 ? back : set);
      };
    }
    return !type.isPrimitive() && choice % 7 == 0
        ? null
        : Rules.nearest(NUMBERS.get(choice % NUMBERS.size()), type);
  }

  private Object gone(Object content) throws ReflectiveOperationException {
    Object gone = create(loader.loadClass("shop.Gone"));
    field(gone, "content").set(gone, content);
    return gone;
  }

  private static Object create(Class<?> type) throws ReflectiveOperationException {
    Constructor<?> constructor = type.getConstructors()[0];
    return constructor.newInstance(new Object[constructor.getParameterCount()]);
  }

  private static Field field(Object holder, String name) {
    Field field =
        Stream.<Class<?>>of(holder.getClass(), holder.getClass().getSuperclass())
            .flatMap(type -> Stream.of(type.getDeclaredFields()))
            .filter(found -> found.getName().equals(name))
            .findFirst()
            .orElseThrow();
    field.setAccessible(true);
    return field;
  }
}
