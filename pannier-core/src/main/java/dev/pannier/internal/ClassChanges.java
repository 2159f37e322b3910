package dev.pannier.internal;

import dev.pannier.FormerName;
import dev.pannier.RetiredFields;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the application has declared, on the builder or by annotation, about how its classes
 * changed. Immutable. Classes are kept by name, so that none is pinned.
 */
public final class ClassChanges {
  public static final ClassChanges NONE = new ClassChanges(Map.of());

  /** In place of a supplier: a message that lacks the field is an error. */
  public static final Supplier<Object> REQUIRED =
      new Supplier<>() {
        @Override
        public Object get() {
          throw new IllegalStateException("A required field has no value");
        }
      };

  /** Keys are a kind, a class name and a member name, joined by spaces. */
  private final Map<String, Object> declarations;

  private ClassChanges(Map<String, Object> declarations) {
    this.declarations = declarations;
  }

  public ClassChanges withRenamedClass(String formerName, Class<?> type) {
    return with("class " + formerName, type.getName());
  }

  public ClassChanges withRenamedMember(Class<?> type, String formerName, String name) {
    return with(key("renamed", type, formerName), declaredField(type, name).getName());
  }

  public ClassChanges withRetiredField(Class<?> type, String name) {
    return with(key("retired", type, name), true);
  }

  public ClassChanges withMissingField(Class<?> type, String name, Supplier<?> value) {
    return with(key("missing", type, declaredField(type, name).getName()), value);
  }

  public ClassChanges withAnySerialVersionUid(Class<?> type) {
    return with(key("uid", type, ""), true);
  }

  /** Returns the name that the builder gave for a stored class, or the stored name. */
  public String currentClassName(String storedName) {
    return (String) declarations.getOrDefault("class " + storedName, storedName);
  }

  /** Returns whether {@code type} is, or once was, the class of this name. */
  public boolean answersTo(Class<?> type, String storedName) {
    return type.getName().equals(currentClassName(storedName))
        || lists(type.getDeclaredAnnotation(FormerName.class), storedName);
  }

  /** Returns whether a field or constant of {@code owner} once had this name. */
  public boolean wasNamed(Class<?> owner, Field member, String storedName) {
    return lists(member.getAnnotation(FormerName.class), storedName)
        || inHierarchy("renamed", owner, storedName).contains(member.getName());
  }

  public boolean isRetired(Class<?> type, String field) {
    for (Class<?> c = type; c != null; c = c.getSuperclass()) {
      RetiredFields retired = c.getDeclaredAnnotation(RetiredFields.class);
      if (retired != null && List.of(retired.value()).contains(field)) {
        return true;
      }
    }
    return !inHierarchy("retired", type, field).isEmpty();
  }

  /** Returns what supplies a field that a message lacks, {@link #REQUIRED}, or null. */
  public @Nullable Supplier<?> whenMissing(Class<?> type, String field) {
    List<Object> suppliers = inHierarchy("missing", type, field);
    return suppliers.isEmpty() ? null : (Supplier<?>) suppliers.get(0);
  }

  public boolean acceptsAnySerialVersionUid(Class<?> type) {
    return declarations.containsKey(key("uid", type, ""));
  }

  private ClassChanges with(String key, Object value) {
    Map<String, Object> more = new HashMap<>(declarations);
    Object earlier = more.put(key, value);
    if (earlier != null && !earlier.equals(value)) {
      throw new IllegalArgumentException(
          key.substring(key.indexOf(' ') + 1) + " is already declared, in another way");
    }
    return new ClassChanges(more);
  }

  private List<Object> inHierarchy(String kind, Class<?> type, String member) {
    List<Object> found = new ArrayList<>();
    for (Class<?> c = type; c != null && !declarations.isEmpty(); c = c.getSuperclass()) {
      Object declaration = declarations.get(key(kind, c, member));
      if (declaration != null) {
        found.add(declaration);
      }
    }
    return found;
  }

  private static String key(String kind, Class<?> type, String member) {
    return String.join(" ", kind, type.getName(), member);
  }

  private static boolean lists(@Nullable FormerName annotation, String name) {
    return annotation != null && List.of(annotation.value()).contains(name);
  }

  private static Field declaredField(Class<?> type, String name) {
    for (Class<?> c = type; c != null; c = c.getSuperclass()) {
      for (Field field : c.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          return field;
        }
      }
    }
    throw new IllegalArgumentException(type.getName() + " has no field or constant named " + name);
  }
}
