package dev.pannier.spring.xml;

import dev.pannier.spring.internal.Wiring;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.xml.NamespaceHandlerSupport;
import org.springframework.beans.factory.xml.ParserContext;
import org.w3c.dom.Element;

/** Reads the elements of the namespace. Spring finds it through {@code spring.handlers}. */
public final class PannierNamespaceHandler extends NamespaceHandlerSupport {

  @Override
  public void init() {
    registerBeanDefinitionParser("serializer", new SerializerParser());
    registerBeanDefinitionParser("configuration", PannierNamespaceHandler::parseConfiguration);
  }

  private static @Nullable BeanDefinition parseConfiguration(
      Element element, ParserContext parser) {
    Wiring.register(parser.getRegistry());
    String name = element.getAttribute("default-serializer").strip();
    Object earlier = name.isEmpty() ? null : Wiring.requestDefault(parser.getRegistry(), name);
    if (earlier != null && !earlier.equals(name)) {
      String message = "The default-serializer is both \"%s\" and \"%s\". Keep one";
      parser.getReaderContext().error(message.formatted(earlier, name), element);
    }
    return null;
  }
}
