package dev.spate.analytics.source;

import dev.spate.analytics.json.Shape;
import dev.spate.generator.SpateException;

/** A sound record holds a field or a type that the sample did not. */
public final class NarrowSchemaException extends SpateException {
  private static final long serialVersionUID = 1L;

  private final String topic;
  private final Shape record;

  NarrowSchemaException(String message, String topic, Shape record) {
    super(message);
    this.topic = topic;
    this.record = record;
  }

  public String topic() {
    return topic;
  }

  public Shape record() {
    return record;
  }
}
