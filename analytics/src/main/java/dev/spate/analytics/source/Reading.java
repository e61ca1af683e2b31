package dev.spate.analytics.source;

import dev.spate.analytics.json.TopicSchema;
import java.io.Serializable;
import java.time.ZoneId;

/** What every task of a query needs in order to read one topic. */
record Reading(
    TopicAddress topic, TopicSchema schema, ZoneId zone, BadRecords badRecords, SetAside setAside)
    implements Serializable {
  /** Whether the column is one of the value's, which hide the metadata of the same name. */
  boolean isField(String column) {
    return schema.fields().getFieldIndex(column).isDefined();
  }
}
