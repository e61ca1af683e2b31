package dev.spate.kafka;

import dev.spate.generator.Event;

/** An event that Kafka has acknowledged, and where it now is. */
public record Delivery(Event event, int partition, long offset) {}
