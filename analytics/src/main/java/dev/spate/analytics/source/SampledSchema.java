package dev.spate.analytics.source;

import dev.spate.analytics.json.TopicSchema;
import dev.spate.kafka.Connection;
import dev.spate.kafka.TopicInfo;
import java.util.Optional;

/** A schema that is inferred once and never widens. */
public final class SampledSchema {
  private SampledSchema() {}

  /** What a query would infer first, as if it had been declared; empty if there is no record. */
  public static Optional<TopicSchema> of(Connection connection, TopicInfo topic) {
    Sample sample = Sample.of(new TopicAddress(connection, topic.name(), topic.id()), topic);
    if (sample.isEmpty()) {
      return Optional.empty();
    }
    if (sample.isFramed()) {
      return Optional.of(TopicSchema.FRAMED);
    }
    return Optional.of(
        sample.isText()
            ? TopicSchema.TEXT
            : new TopicSchema(
                TopicSchema.Kind.DECLARED, TopicSchema.inferred(sample.shape).columns()));
  }
}
