package com.example.orders;

import dev.spate.analytics.SqlSession;
import dev.spate.analytics.SqlSettings;
import dev.spate.kafka.Connection;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
@EnableConfigurationProperties(Settings.class)
public class OrdersApplication {
  public static void main(String[] args) {
    SpringApplication.run(OrdersApplication.class, args).close();
  }

  @Bean
  Connection kafka(Settings settings) {
    return Connection.of(null, null, settings.kafka());
  }

  /** Spring closes the session, which stops Spark. */
  @Bean
  SqlSession sql(Connection kafka, Settings settings) {
    SqlSettings session = SqlSession.on(kafka);
    settings.spark().forEach((key, value) -> session.conf("spark." + key, value));
    return session.open();
  }

  @Bean
  ApplicationRunner publishAndReport(Publisher publisher, Report report) {
    return arguments -> {
      publisher.publish();
      report.print();
    };
  }
}
