package dev.spate.generator;

import java.util.List;

/**
 * What a topic's keys are made of.
 *
 * @param columns the fields of a map. For any other key, one column: the field of the value that
 *     holds the same, or else one named {@link #UNNAMED}.
 * @param isPrimary whether a key that comes again is a change to the same row, and does not only
 *     choose a partition: in a topic with tombstones, in that of one of the template's tables, and
 *     where the key is the field {@code id}, or {@code order_id} in {@code orders}
 * @param hasTombstones whether a record can have a key and no value
 */
public record TopicKey(List<Column> columns, Form form, boolean isPrimary, boolean hasTombstones) {
  public static final String UNNAMED = "key";

  /**
   * How a key is written, once Avro and Protobuf are {@linkplain EventBatch#readable read back}.
   */
  public enum Form {
    /** Plain text, or a number. */
    TEXT,
    /** JSON that is not a map. */
    JSON,
    MAP
  }

  public TopicKey {
    columns = List.copyOf(columns);
  }
}
