package dev.spate.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spate.kafka.TopicInfo;
import dev.spate.kafka.Topics;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicCollection;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.ClusterAuthorizationException;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicIdException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.apache.kafka.common.message.DescribeTopicPartitionsRequestData;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.MetadataResponse;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored") // What was sent is read back.
class GuardsTest extends Scene {
  private static final ConfigEntry SHORT_LIFE = new ConfigEntry("retention.ms", "100000");
  private static final List<AlterConfigOp> SET_SHORT_LIFE =
      List.of(new AlterConfigOp(SHORT_LIFE, AlterConfigOp.OpType.SET));

  private Topics direct;
  private TopicInfo before;
  private Admin admin;

  @BeforeEach
  void serveAView() {
    sourceOf(rated(5), rated(1));
    gateway =
        closing(
            builder("topics:\n  $V: SELECT * FROM $T WHERE r >= 4\nhide: [$T]")
                .allowAdmin()
                .start());
    direct = closing(Topics.open(cluster()));
    before = direct.describe(source);
    admin = admin(gateway.address());
  }

  private void assertSourceUntouched() {
    assertThat(direct.describe(source)).isEqualTo(before);
    assertThat(direct.configs(source)).isEmpty();
    assertThat(direct.describe(view).partitions()).singleElement().matches(p -> p.end() == 0);
  }

  private static void assertFails(Future<?> result, Class<? extends Exception> type) {
    assertThatThrownBy(result::get).hasCauseInstanceOf(type);
  }

  private static ConfigResource topic(String name) {
    return new ConfigResource(ConfigResource.Type.TOPIC, name);
  }

  @Test
  void otherTopicsPassThroughForProducersConsumersAndAdmins() throws Exception {
    admin.createTopics(List.of(new NewTopic(other, 1, (short) 1))).all().get();
    var producer = producer(gateway.address(), "transactional.id", other);
    producer.initTransactions();
    producer.beginTransaction();
    producer.send(new ProducerRecord<>(other, 0, "k", "x".repeat(900_000)));
    TopicPartition read = new TopicPartition(view, 0);
    producer.sendOffsetsToTransaction(
        Map.of(read, new OffsetAndMetadata(2)), new ConsumerGroupMetadata(other));
    producer.commitTransaction();
    assertThat(readAll(consumer(), other))
        .singleElement()
        .matches(r -> r.value().length() == 900_000);

    admin.createPartitions(Map.of(other, NewPartitions.increaseTo(2))).all().get();
    admin.incrementalAlterConfigs(Map.of(topic(other), SET_SHORT_LIFE)).all().get();
    admin
        .deleteRecords(Map.of(new TopicPartition(other, 0), RecordsToDelete.beforeOffset(1)))
        .all()
        .get();
    assertThat(direct.describe(other).partitions().get(0).start()).isEqualTo(1);
    assertThat(admin.describeCluster().nodes().get())
        .singleElement()
        .matches(node -> gateway.address().endsWith(":" + node.port()));
    assertThat(admin.listConsumerGroupOffsets(other).partitionsToOffsetAndMetadata().get())
        .containsKey(read);
    Uuid id = Uuid.fromString(direct.describe(other).id());
    admin.deleteTopics(TopicCollection.ofTopicIds(List.of(id))).all().get();
  }

  @Test
  @SuppressWarnings("deprecation") // Clients still send the older request.
  void aLentLoginDestroysNothingUnlessThatIsAskedFor() throws Exception {
    serve("topics: {}");
    Admin lent = admin(gateway.address());
    TopicPartition partition = new TopicPartition(source, 0);
    var offsets = Map.of(partition, new OffsetAndMetadata(1));
    lent.alterConsumerGroupOffsets(other, offsets).all().get();

    Class<TopicAuthorizationException> refused = TopicAuthorizationException.class;
    assertThatThrownBy(lent.deleteTopics(List.of(source)).all()::get)
        .hasCauseInstanceOf(refused)
        .hasMessageContaining("--allow-admin");
    assertFails(
        lent.deleteTopics(TopicCollection.ofTopicIds(List.of(Uuid.fromString(before.id())))).all(),
        refused);
    assertFails(
        lent.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(1))).all(), refused);
    assertFails(lent.createPartitions(Map.of(source, NewPartitions.increaseTo(2))).all(), refused);
    assertFails(lent.incrementalAlterConfigs(Map.of(topic(source), SET_SHORT_LIFE)).all(), refused);
    assertFails(
        lent.alterConfigs(Map.of(topic(source), new Config(List.of(SHORT_LIFE)))).all(), refused);
    assertFails(lent.deleteConsumerGroupOffsets(other, offsets.keySet()).all(), refused);
    assertFails(lent.deleteConsumerGroups(List.of(other)).all(), GroupAuthorizationException.class);
    assertSourceUntouched();
    assertThat(lent.listConsumerGroupOffsets(other).partitionsToOffsetAndMetadata().get())
        .isEqualTo(offsets);

    lent.createTopics(List.of(new NewTopic(other, 1, (short) 1))).all().get();
    admin.deleteConsumerGroups(List.of(other)).all().get();
  }

  @Test
  void aProducerThatWantsNoAnswersLosesNothingByHangingUp() {
    direct.create(other, 1);
    try (var producer = producer(gateway.address(), "acks", "0", "batch.size", "100")) {
      for (int i = 0; i < 500; i++) {
        producer.send(new ProducerRecord<>(other, rated(i)));
      }
    }
    var consumer = consumer();
    List<ConsumerRecord<String, String>> records = readAll(consumer, other);
    pollUntil(consumer, records, () -> records.size() >= 500);
    assertThat(records).hasSize(500);
  }

  @Test
  @SuppressWarnings("deprecation") // Clients still send the older request.
  void aViewCanOnlyBeRead() throws Exception {
    Class<TopicAuthorizationException> refused = TopicAuthorizationException.class;
    assertFails(producer(gateway.address()).send(new ProducerRecord<>(view, rated(5))), refused);
    var transactional = producer(gateway.address(), "transactional.id", view);
    transactional.initTransactions();
    transactional.beginTransaction();
    assertFails(transactional.send(new ProducerRecord<>(view, rated(5))), refused);
    transactional.abortTransaction();
    producer(gateway.address(), "acks", "0").send(new ProducerRecord<>(view, rated(5)));
    awaitNotice("it wrote to a view");

    assertFails(admin.deleteTopics(List.of(view)).all(), refused);
    Uuid id = admin.describeTopics(List.of(view)).allTopicNames().get().get(view).topicId();
    TopicCollection byId = TopicCollection.ofTopicIds(List.of(id));
    assertThat(admin.describeTopics(byId).allTopicIds().get().get(id).name()).isEqualTo(view);
    assertFails(admin.deleteTopics(byId).all(), refused);
    var cut = Map.of(new TopicPartition(view, 0), RecordsToDelete.beforeOffset(1));
    assertFails(admin.deleteRecords(cut).all(), refused);
    assertFails(admin.createPartitions(Map.of(view, NewPartitions.increaseTo(2))).all(), refused);
    assertFails(admin.incrementalAlterConfigs(Map.of(topic(view), SET_SHORT_LIFE)).all(), refused);
    assertFails(
        admin.alterConfigs(Map.of(topic(view), new Config(List.of(SHORT_LIFE)))).all(), refused);
    assertFails(
        admin.createTopics(List.of(new NewTopic(view, 1, (short) 1))).all(),
        TopicExistsException.class);

    Config shown = admin.describeConfigs(List.of(topic(view))).all().get().get(topic(view));
    assertThat(shown.get("max.message.bytes").value()).isNotEqualTo("1");
    assertSourceUntouched();
  }

  @Test
  void aHiddenTopicIsNotListedByNameIdOrPattern() throws Exception {
    assertThat(admin.listTopics().names().get()).contains(view).doesNotContain(source);
    assertFails(
        admin.describeTopics(List.of(source)).allTopicNames(),
        UnknownTopicOrPartitionException.class);
    TopicCollection byId = TopicCollection.ofTopicIds(List.of(Uuid.fromString(before.id())));
    assertFails(admin.describeTopics(byId).allTopicIds(), UnknownTopicIdException.class);
    assertFails(admin.deleteTopics(byId).all(), UnknownTopicIdException.class);
    var oldest = new MetadataRequestData().setTopics(List.of());
    assertThat(((MetadataResponse) closing(new RawClient(gateway)).ask(oldest, 0)).topicMetadata())
        .map(MetadataResponse.TopicMetadata::topic)
        .contains(view)
        .doesNotContain(source);

    var consumer = consumer("group.id", source);
    consumer.subscribe(Pattern.compile(source + "(_.*)?"));
    pollUntil(consumer, new ArrayList<>(), () -> !consumer.assignment().isEmpty());
    assertThat(consumer.assignment()).containsExactly(new TopicPartition(view, 0));

    var commits = Map.of(new TopicPartition(source, 0), new OffsetAndMetadata(1));
    admin(cluster().address()).alterConsumerGroupOffsets(other, commits).all().get();
    assertThat(admin.listConsumerGroupOffsets(other).partitionsToOffsetAndMetadata().get())
        .isEmpty();
    assertSourceUntouched();
  }

  @Test
  void everyRequestThatNamesAHiddenTopicFindsNone() throws Exception {
    RawClient client = closing(new RawClient(gateway));
    for (Map.Entry<ApiMessage, Integer> each : Requests.naming(source).entrySet()) {
      assertThat(client.ask(each.getKey(), each.getValue()).errorCounts())
          .as(ApiKeys.forId(each.getKey().apiKey()).name)
          .containsEntry(Errors.UNKNOWN_TOPIC_OR_PARTITION, 1);
    }
    assertSourceUntouched();
  }

  @Test
  void uncheckedRequestsAreNeitherOfferedNorPassed() throws Exception {
    assertFails(
        admin.describeAcls(AclBindingFilter.ANY).values(), UnsupportedVersionException.class);
    ConfigResource everyBroker = new ConfigResource(ConfigResource.Type.BROKER, "");
    assertFails(
        admin.incrementalAlterConfigs(Map.of(everyBroker, SET_SHORT_LIFE)).all(),
        ClusterAuthorizationException.class);

    FetchRequestData byId = Requests.fetch("", 0);
    byId.topics().get(0).setTopicId(Uuid.fromString(before.id()));
    for (var each : Map.of(byId, 13, new DescribeTopicPartitionsRequestData(), 0).entrySet()) {
      RawClient client = closing(new RawClient(gateway));
      client.send(each.getKey(), each.getValue());
      assertThat(client.isDropped()).isTrue();
    }
    awaitNotice("does not pass version 13 of Fetch");
  }
}
