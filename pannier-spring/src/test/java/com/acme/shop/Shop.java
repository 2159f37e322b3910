package com.acme.shop;

import dev.pannier.PannierContext;
import dev.pannier.PostInitializable;
import dev.pannier.spring.boot.PannierAutoConfiguration;
import java.io.Serializable;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.stereotype.Service;

/** An application that leaves out Boot's other auto-configurations, to start quickly. */
@Configuration
@ComponentScan
@AutoConfigurationPackage
@ImportAutoConfiguration(PannierAutoConfiguration.class)
public class Shop {
  public record Order(String id, int quantity) implements Serializable {}

  @Service("mailer")
  public static class Mailer {}

  public static class Reminder implements PostInitializable, Serializable {
    private static final long serialVersionUID = 1L;

    public transient PannierContext context;
    public transient Mailer mailer;

    @Override
    public void postInitialize(PannierContext context) {
      this.context = context;
      mailer = context.service(Mailer.class);
    }
  }
}
