package dev.pannier.hazelcast.internal.serialization;

import com.hazelcast.config.ClassFilter;
import com.hazelcast.config.JavaSerializationFilterConfig;
import com.hazelcast.config.SerializationConfig;
import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import java.util.Objects;

/**
 * Lets Hazelcast's Java deserialization load what the allow list does. Hazelcast's lists cannot
 * express that list, so this one asks it.
 */
public final class AllowListFilter extends ClassFilter {
  private final ObjectSerializer serializer;

  private AllowListFilter(ClassFilter usersOwn, ObjectSerializer serializer) {
    super(usersOwn);
    this.serializer = serializer;
    // An empty list admits everything. A copy of a config keeps only the entries, so it must have
    // one.
    addClasses(String.class.getName());
  }

  /** Adds to the filter that the config has, whose own lists stay in force. */
  public static void install(SerializationConfig config, ObjectSerializer serializer) {
    JavaSerializationFilterConfig filter =
        Objects.requireNonNullElseGet(
            config.getJavaSerializationFilterConfig(), JavaSerializationFilterConfig::new);
    // The defaults admit all of java.*, and arrays of anything.
    filter
        .setDefaultsDisabled(true)
        .setWhitelist(new AllowListFilter(filter.getWhitelist(), serializer));
    config.setJavaSerializationFilterConfig(filter);
  }

  @Override
  public boolean isListed(String className) {
    int dimensions = className.lastIndexOf('[') + 1;
    if (dimensions == 0) {
      return super.isListed(className)
          || Pannier.allows(serializer, className)
          || isPrimitive(className);
    }
    String element = className.substring(dimensions);
    return element.length() == 1
        || super.isListed(className)
        || (element.startsWith("L")
            && element.endsWith(";")
            && isListed(element.substring(1, element.length() - 1)));
  }

  private static boolean isPrimitive(String name) {
    return " boolean byte char short int long float double void ".contains(" " + name + " ");
  }
}
