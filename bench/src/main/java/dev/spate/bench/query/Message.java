package dev.spate.bench.query;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.spate.analytics.SqlSettings;
import dev.spate.analytics.source.BadRecords;
import dev.spate.kafka.Connection;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A line between the bench and a query's process. tutorial.py speaks the same. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(Message.Follow.class),
  @JsonSubTypes.Type(Message.Once.class),
  @JsonSubTypes.Type(Message.Finish.class),
  @JsonSubTypes.Type(Message.Starting.class),
  @JsonSubTypes.Type(Message.Started.class),
  @JsonSubTypes.Type(Message.Held.class),
  @JsonSubTypes.Type(Message.Done.class),
  @JsonSubTypes.Type(Message.Finished.class),
  @JsonSubTypes.Type(Message.Failed.class)
})
sealed interface Message {
  ObjectMapper JSON = new ObjectMapper();

  /**
   * Where a query runs.
   *
   * @param address with {@code topic}, all that a baseline is told
   * @param session a serialized {@link Session}
   * @param folder takes the files of results
   */
  record Job(
      String sql, String address, String topic, byte[] session, String folder, String checkpoint) {}

  /** The settings of a session. They may hold secrets, and so are never written to a file. */
  record Session(
      Connection connection, String topicPrefix, Setup setup, @Nullable RealOutput output)
      implements Serializable {
    SqlSettings settings() {
      // A template's malformed records are no rows of the right answer either.
      SqlSettings settings =
          setup
              .settings(connection)
              .topicPrefix(topicPrefix)
              .badRecords(BadRecords.SKIP)
              .notices(notice -> {});
      return output == null ? settings : settings.conf(RealOutput.SYNC, "" + output.durable());
    }
  }

  /** Asks for the query to be followed from its checkpoint, or else from the beginning. */
  record Follow(Job job) implements Message {}

  /** Asks for the query to be run once, after what a shell does while its user types. */
  record Once(Job job) implements Message {}

  /** Asks for the query to catch up and stop. */
  record Finish() implements Message {}

  /** The session is open, and the query's time begins. */
  record Starting() implements Message {}

  /**
   * The query is running.
   *
   * @param whole whether each micro-batch gives the whole result, and not rows to add
   * @param schemas by topic, the columns that it is read with, or "" for plain text
   * @param doubt why its result may rightly differ from that of a batch run
   */
  record Started(
      boolean whole, List<String> columns, Map<String, String> schemas, @Nullable String doubt)
      implements Message {}

  /** The sink has the rows of a micro-batch. */
  record Held(long batch, String file) implements Message {}

  /**
   * A micro-batch is committed.
   *
   * @param offsets by topic, where it ended in each partition
   * @param late the rows that it dropped for coming after the watermark
   */
  record Done(
      long batch,
      Map<String, List<Long>> offsets,
      long rows,
      long millis,
      long watermarkMillis,
      long late)
      implements Message {}

  /** The query has stopped, and had that much live heap just before. */
  record Finished(long heapBytes) implements Message {}

  record Failed(String message, boolean badInput) implements Message {}
}
