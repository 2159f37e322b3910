package dev.pannier.spring.boot;

import dev.pannier.spring.SerializerSettings;
import java.util.Arrays;
import java.util.List;
import org.springframework.beans.BeanUtils;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.core.env.Environment;

/** Reads the properties before there are beans, and refuses a name that would be ignored. */
final class StrictBinder {
  private static final List<String> GROUPS =
      List.of("pannier", "pannier.serializers", "pannier.storage", "pannier.jms");

  private StrictBinder() {}

  static PannierProperties bind(Environment environment) {
    refuseValuesOfGroups(environment);
    Binder binder = Binder.get(environment);
    List<String> unknown = unknownNames(binder);
    if (!unknown.isEmpty()) {
      throw new IllegalStateException(
          ("Unknown properties %s. Under pannier and pannier.serializers.NAME there are %s. The"
                  + " others are pannier.default-serializer, %s under pannier.storage, and %s under"
                  + " pannier.jms")
              .formatted(
                  unknown,
                  names(SerializerSettings.class),
                  names(PannierProperties.Storage.class),
                  names(PannierProperties.Jms.class)));
    }
    return binder.bindOrCreate(PannierProperties.PREFIX, PannierProperties.class);
  }

  /** Boot ignores such a value as soon as any source sets a property of the group. */
  private static void refuseValuesOfGroups(Environment environment) {
    for (ConfigurationPropertySource source : ConfigurationPropertySources.get(environment)) {
      for (String group : GROUPS) {
        ConfigurationProperty property =
            source.getConfigurationProperty(ConfigurationPropertyName.of(group));
        if (property != null
            && !property.getValue().toString().isBlank()
            && new UnboundElementsSourceFilter().apply(source)) {
          throw new IllegalStateException(
              group
                  + " has properties under it, and takes no value. In YAML, put an ordinary space after each colon");
        }
      }
    }
  }

  private static List<String> unknownNames(Binder binder) {
    BindHandler strict =
        new NoUnboundElementsBindHandler(BindHandler.DEFAULT, new UnboundElementsSourceFilter());
    try {
      binder.bind(PannierProperties.PREFIX, Bindable.of(PannierProperties.class), strict);
      return List.of();
    } catch (BindException e) {
      if (!(e.getCause() instanceof UnboundConfigurationPropertiesException unbound)) {
        throw e;
      }
      return unbound.getUnboundProperties().stream()
          // Boot also reports a known number or boolean that was left empty.
          .filter(property -> !isEmpty(binder, property.getName()))
          .map(property -> property.getName().toString())
          .toList();
    }
  }

  private static boolean isEmpty(Binder binder, ConfigurationPropertyName name) {
    return binder.bind(name, Bindable.of(String.class)).orElse("").isBlank();
  }

  private static List<String> names(Class<?> type) {
    return Arrays.stream(BeanUtils.getPropertyDescriptors(type))
        .filter(property -> property.getWriteMethod() != null)
        .map(property -> DataObjectPropertyName.toDashedForm(property.getName()))
        .toList();
  }
}
