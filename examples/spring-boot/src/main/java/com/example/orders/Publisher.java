package com.example.orders;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spate.generator.Template;
import dev.spate.kafka.Connection;
import dev.spate.kafka.Delivery;
import dev.spate.kafka.KafkaSink;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.io.ClassPathResource;
import org.springframework.stereotype.Component;

/** Sends the orders of orders.yaml, each under its UUID. */
@Component
class Publisher {
  private static final Logger LOG = LoggerFactory.getLogger(Publisher.class);

  private final Connection kafka;
  private final Settings settings;
  private final AtomicLong acknowledged = new AtomicLong();

  Publisher(Connection kafka, Settings settings) {
    this.kafka = kafka;
    this.settings = settings;
  }

  /** Returns once Kafka has acknowledged every order, and throws if it refuses one. */
  void publish() throws IOException {
    Template orders =
        Template.loader()
            .set("streams.orders.topic", settings.topic())
            .parse(new ClassPathResource("orders.yaml").getContentAsString(UTF_8));
    orders.run().count(settings.count()).into(new KafkaSink(kafka, orders.topics(), this::sent));
    LOG.info("Kafka acknowledged {} orders", acknowledged);
  }

  /** Runs on the producer's thread, so it should be quick. */
  private void sent(Delivery delivery) {
    if (acknowledged.incrementAndGet() <= 3) {
      LOG.info(
          "Order {} is in partition {} at offset {}",
          delivery.event().key(),
          delivery.partition(),
          delivery.offset());
    }
  }
}
