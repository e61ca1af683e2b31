package dev.spate.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spate.kafka.Topics;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.OffsetFetchRequestData;
import org.apache.kafka.common.message.OffsetFetchRequestData.OffsetFetchRequestTopic;
import org.apache.kafka.common.message.OffsetFetchResponseData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A group's offsets for a view, and the placeholder that keeps them. */
class OffsetsTest extends Scene {
  private final TopicPartition partition = new TopicPartition(view, 0);

  private static String[] fives(int count) {
    return Collections.nCopies(count, rated(5)).toArray(String[]::new);
  }

  /** As clients older than Kafka 3 ask. */
  private List<Object> committedInVersion5() throws Exception {
    var topic = new OffsetFetchRequestTopic().setName(view).setPartitionIndexes(List.of(0));
    var request = new OffsetFetchRequestData().setGroupId(source).setTopics(List.of(topic));
    var answer = (OffsetFetchResponseData) closing(new RawClient(gateway)).ask(request, 5).data();
    var found = answer.topics().get(0).partitions().get(0);
    return List.of(found.committedOffset(), found.metadata());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aGroupReadsAllOfASourceThatWasMadeAgain(boolean whileTheGatewayIsDown) throws Exception {
    sourceOf(fives(100));
    serveGood();
    var before = consumer("group.id", source);
    assertThat(readAll(before, view)).hasSize(100);
    before.commitSync(Map.of(partition, new OffsetAndMetadata(100, "mine")));
    assertThat(committedInVersion5()).containsExactly(100L, "mine");
    before.close();

    if (whileTheGatewayIsDown) {
      gateway.close();
    }
    closing(Topics.open(cluster())).delete(source);
    sourceOf(fives(150));
    if (whileTheGatewayIsDown) {
      serveGood();
    }

    assertThat(committedInVersion5()).containsExactly(-1L, "");
    var after = consumer("group.id", source);
    assertThat(readAll(after, view)).hasSize(150);
    after.commitSync();
    assertThat(readAll(consumer("group.id", source), view)).isEmpty();
  }

  @Test
  void aSourceThatWasMadeAgainIsSampledAgain() {
    sourceOf("{\"value\":\"json\"}");
    serve("topics:\n  $V: SELECT value AS v FROM $T");
    closing(Topics.open(cluster())).delete(source);
    createSource(1, Map.of());
    awaitNotice("since it is a new topic");
    send("text");

    assertThat(placed(readAll(consumer(), view))).containsExactly("0={\"v\":\"text\"}");
  }

  @Test
  void aPlaceholderHasAPositiveSizeLimit() {
    sourceOf(rated(5));
    serveGood();
    assertThat(closing(Topics.open(cluster())).configs(view))
        .isEqualTo(Map.of("max.message.bytes", "1"));
  }

  @Test
  void placeholdersWithALimitOfZeroAndOffsetsWithNoStampStillServe() throws Exception {
    sourceOf(fives(3));
    Topics topics = closing(Topics.open(cluster()));
    topics.create(view, 1, null, Map.of("max.message.bytes", "0"));
    topics.create(other, 1, null, Map.of("max.message.bytes", "0"));
    var stored = Map.of(partition, new OffsetAndMetadata(2, "mine"));
    admin(cluster().address()).alterConsumerGroupOffsets(source, stored).all().get();
    serveGood();

    var consumer = consumer("group.id", source);
    assertThat(consumer.committed(Set.of(partition))).isEqualTo(stored);
    assertThat(offsets(readAll(consumer, view))).containsExactly(2L);
    assertThat(consumer.listTopics()).doesNotContainKey(other);
  }
}
