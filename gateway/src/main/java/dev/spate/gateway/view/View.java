package dev.spate.gateway.view;

import dev.spate.analytics.RowMapper;
import dev.spate.analytics.json.TopicSchema;
import dev.spate.gateway.view.ViewsFile.Definition;
import dev.spate.generator.BadInputException;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.kafka.common.record.MemoryRecords;
import org.jspecify.annotations.Nullable;

/** One virtual topic. Safe for any thread. */
public final class View {
  private final Definition definition;
  private final LeftOut leftOut;
  private final Deque<RowMapper> idle = new ConcurrentLinkedDeque<>();
  private volatile @Nullable TopicSchema schema;

  View(Definition definition, LeftOut leftOut) {
    this.definition = definition;
    this.leftOut = leftOut;
  }

  public String name() {
    return definition.name();
  }

  public String source() {
    return definition.query().topic();
  }

  /** False until the source has had a record to take a schema from. */
  public boolean isReady() {
    return schema != null;
  }

  /** Makes it ready, or throws if the query does not suit the schema. */
  void fix(TopicSchema columns) {
    idle.push(mapper(columns));
    schema = columns;
  }

  /**
   * The view's part of what a broker gave for the source, from {@code offset}. It stops at the
   * record that takes it past {@code maxBytes}, and is empty if the view is not ready.
   */
  public MemoryRecords read(MemoryRecords source, int partition, long offset, int maxBytes) {
    if (!isReady()) {
      return MemoryRecords.EMPTY;
    }
    RowMapper spare = idle.poll();
    RowMapper mapper = spare != null ? spare : mapper(Objects.requireNonNull(schema));
    try {
      return new Batches(this, mapper, leftOut, partition, offset, maxBytes).rewrite(source);
    } finally {
      idle.push(mapper);
    }
  }

  private RowMapper mapper(TopicSchema columns) {
    try {
      return definition.query().over(columns);
    } catch (BadInputException e) {
      throw definition.error(
          columns.equals(TopicSchema.FRAMED)
              ? unreadable(source()) + "\n" + e.getMessage()
              : e.getMessage());
    }
  }

  static String unreadable(String source) {
    return "the values of '"
        + source
        + "' are in a Schema Registry's wire format, whose fields a view cannot read; SELECT * with a"
        + " condition on _key or _headers passes them on, and 'spate sql --to kafka:TOPIC' makes JSON of them";
  }
}
