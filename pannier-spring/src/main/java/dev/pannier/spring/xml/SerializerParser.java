package dev.pannier.spring.xml;

import dev.pannier.spring.SerializerSettings;
import dev.pannier.spring.internal.Wiring;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.parsing.BeanComponentDefinition;
import org.springframework.beans.factory.support.BeanDefinitionBuilder;
import org.springframework.beans.factory.support.ManagedList;
import org.springframework.beans.factory.xml.BeanDefinitionParser;
import org.springframework.beans.factory.xml.ParserContext;
import org.springframework.core.Conventions;
import org.springframework.util.xml.DomUtils;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;

/** Reads a {@code serializer}. Its values stay text until placeholders have been resolved. */
final class SerializerParser implements BeanDefinitionParser {
  private static final List<String> NOT_PLAIN_SETTINGS = List.of("id", "allow");

  @Override
  public @Nullable BeanDefinition parse(Element element, ParserContext parser) {
    String id = element.getAttribute("id").strip();
    if (id.isEmpty()) {
      parser.getReaderContext().error("A serializer needs an id", element);
    }
    if (parser.getRegistry().isBeanNameInUse(id)) {
      parser.getReaderContext().error("The serializer's id \"" + id + "\" is taken", element);
    }
    Wiring.register(parser.getRegistry());
    BeanDefinition declaration =
        BeanDefinitionBuilder.rootBeanDefinition(XmlDeclaration.class)
            .addConstructorArgValue(id)
            .addConstructorArgValue(settings(element))
            .setRole(BeanDefinition.ROLE_INFRASTRUCTURE)
            .getBeanDefinition();
    parser.getReaderContext().registerWithGeneratedName(declaration);
    parser.registerBeanComponent(new BeanComponentDefinition(Wiring.declaredSerializer(id), id));
    return null;
  }

  private static BeanDefinition settings(Element element) {
    BeanDefinitionBuilder settings =
        BeanDefinitionBuilder.rootBeanDefinition(SerializerSettings.class);
    NamedNodeMap attributes = element.getAttributes();
    for (int i = 0; i < attributes.getLength(); i++) {
      Node attribute = attributes.item(i);
      String name = attribute.getNodeName();
      if (attribute.getNamespaceURI() == null && !NOT_PLAIN_SETTINGS.contains(name)) {
        settings.addPropertyValue(
            Conventions.attributeNameToPropertyName(name), attribute.getNodeValue().strip());
      }
    }
    ManagedList<String> allow = new ManagedList<>();
    allow.add(element.getAttribute("allow"));
    for (Element child : DomUtils.getChildElementsByTagName(element, "allow")) {
      allow.add(DomUtils.getTextValue(child));
    }
    return settings.addPropertyValue("allow", allow).getBeanDefinition();
  }
}
