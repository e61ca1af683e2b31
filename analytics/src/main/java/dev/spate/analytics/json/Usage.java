package dev.spate.analytics.json;

import java.io.Serializable;
import java.util.Arrays;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * The part of a topic's values that a query reads.
 *
 * @param columns some of the topic's columns, and of a struct maybe only some fields
 * @param everyColumn whether it would also read a column that has not been seen yet
 */
public record Usage(StructType columns, boolean everyColumn) implements Serializable {
  public static final Usage NOTHING = new Usage(new StructType(), false);

  public static Usage all(TopicSchema schema) {
    return new Usage(schema.columns(), true);
  }

  public static Usage of(TopicSchema schema, String... names) {
    StructType all = schema.columns();
    return new Usage(
        new StructType(Arrays.stream(names).map(all::apply).toArray(StructField[]::new)), false);
  }

  public Usage plus(Usage other) {
    return new Usage(columns.merge(other.columns, true), everyColumn || other.everyColumn);
  }
}
