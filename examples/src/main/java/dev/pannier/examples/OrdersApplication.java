package dev.pannier.examples;

import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/**
 * Places an order for each argument, then accepts all that are waiting. With {@code --hold}, they
 * stay in the queue for a later run.
 */
@SpringBootApplication
public class OrdersApplication {

  public static void main(String[] arguments) {
    SpringApplication.run(OrdersApplication.class, arguments).close();
  }

  @Bean
  ApplicationRunner takeOrders(OrderDesk desk) {
    return arguments -> {
      arguments.getNonOptionArgs().forEach(desk::place);
      boolean more = !arguments.containsOption("hold");
      while (more) {
        more = desk.acceptNext();
      }
      System.out.printf(
          "Waiting: %d. Accepted: %s%n",
          desk.waiting(), desk.accepted().stream().map(Order::product).toList());
    };
  }
}
