package com.acme.shop.admin;

import jakarta.inject.Named;
import java.util.Properties;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Repository;
import org.springframework.stereotype.Service;

/** Each way in which a class can be a component, in a subpackage of the application. */
public final class Admin {
  private Admin() {}

  public record Note(String text) {}

  @Service
  @Profile("never")
  public static class SwitchedOff {}

  @Repository
  public abstract static class BaseRepository {}

  public static class UnmarkedRepository extends BaseRepository {}

  @Named
  public static class Jsr330 {}

  @ConfigurationProperties("admin")
  public static class Passwords {}

  public static class Keys {}

  public static class BeanMethods {
    @Bean
    @ConfigurationProperties("keys")
    Keys keys() {
      return new Keys();
    }

    @Bean
    @ConfigurationProperties("others")
    Properties others() {
      return new Properties();
    }

    @Bean
    String greeting() {
      return "hello";
    }
  }
}
