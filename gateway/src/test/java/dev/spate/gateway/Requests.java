package dev.spate.gateway;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.AddPartitionsToTxnRequestData;
import org.apache.kafka.common.message.AlterConfigsRequestData;
import org.apache.kafka.common.message.CreatePartitionsRequestData;
import org.apache.kafka.common.message.DeleteRecordsRequestData;
import org.apache.kafka.common.message.DeleteTopicsRequestData;
import org.apache.kafka.common.message.DescribeConfigsRequestData;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.IncrementalAlterConfigsRequestData;
import org.apache.kafka.common.message.ListOffsetsRequestData;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetDeleteRequestData;
import org.apache.kafka.common.message.OffsetForLeaderEpochRequestData;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.TxnOffsetCommitRequestData;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.record.MemoryRecords;
import org.apache.kafka.common.record.SimpleRecord;

/** Requests about the first partition of a topic. */
final class Requests {
  private static final byte TOPIC = ConfigResource.Type.TOPIC.id();

  private Requests() {}

  static FetchRequestData fetch(String topic, long offset) {
    var partition =
        new FetchRequestData.FetchPartition().setFetchOffset(offset).setPartitionMaxBytes(64 << 20);
    var wanted =
        new FetchRequestData.FetchTopic().setTopic(topic).setPartitions(List.of(partition));
    return new FetchRequestData().setTopics(List.of(wanted));
  }

  /** One of each type that the gateway passes and that acts on a topic, with its version. */
  static Map<ApiMessage, Integer> naming(String topic) {
    Map<ApiMessage, Integer> all = new LinkedHashMap<>();
    all.put(fetch(topic, 0), 12);
    all.put(
        new MetadataRequestData()
            .setTopics(List.of(new MetadataRequestData.MetadataRequestTopic().setName(topic))),
        12);

    var records =
        new ProduceRequestData.PartitionProduceData()
            .setRecords(MemoryRecords.withRecords(Compression.NONE, new SimpleRecord(new byte[1])));
    var produce = new ProduceRequestData().setAcks((short) 1);
    produce
        .topicData()
        .add(
            new ProduceRequestData.TopicProduceData()
                .setName(topic)
                .setPartitionData(List.of(records)));
    all.put(produce, 9);

    var enlist = new AddPartitionsToTxnRequestData();
    enlist
        .v3AndBelowTopics()
        .add(
            new AddPartitionsToTxnRequestData.AddPartitionsToTxnTopic()
                .setName(topic)
                .setPartitions(List.of(0)));
    all.put(enlist, 3);

    var offsets = new ListOffsetsRequestData.ListOffsetsTopic().setName(topic);
    offsets.partitions().add(new ListOffsetsRequestData.ListOffsetsPartition());
    all.put(new ListOffsetsRequestData().setReplicaId(-1).setTopics(List.of(offsets)), 7);

    var epoch = new OffsetForLeaderEpochRequestData.OffsetForLeaderTopic().setTopic(topic);
    epoch.partitions().add(new OffsetForLeaderEpochRequestData.OffsetForLeaderPartition());
    var epochs = new OffsetForLeaderEpochRequestData();
    epochs.topics().add(epoch);
    all.put(epochs, 4);

    addCommits(topic, all);
    addChanges(topic, all);
    return all;
  }

  private static void addCommits(String topic, Map<ApiMessage, Integer> all) {
    var commit = new OffsetCommitRequestData.OffsetCommitRequestTopic().setName(topic);
    commit.partitions().add(new OffsetCommitRequestData.OffsetCommitRequestPartition());
    all.put(new OffsetCommitRequestData().setGroupId("g").setTopics(List.of(commit)), 8);

    var pending = new TxnOffsetCommitRequestData.TxnOffsetCommitRequestTopic().setName(topic);
    pending.partitions().add(new TxnOffsetCommitRequestData.TxnOffsetCommitRequestPartition());
    all.put(new TxnOffsetCommitRequestData().setGroupId("g").setTopics(List.of(pending)), 3);

    var forgotten = new OffsetDeleteRequestData.OffsetDeleteRequestTopic().setName(topic);
    forgotten.partitions().add(new OffsetDeleteRequestData.OffsetDeleteRequestPartition());
    var forget = new OffsetDeleteRequestData().setGroupId("g");
    forget.topics().add(forgotten);
    all.put(forget, 0);
  }

  private static void addChanges(String topic, Map<ApiMessage, Integer> all) {
    var deleted = new DeleteTopicsRequestData.DeleteTopicState().setName(topic);
    all.put(new DeleteTopicsRequestData().setTopics(List.of(deleted)), 6);
    all.put(new DeleteTopicsRequestData().setTopicNames(List.of(topic)), 5);

    var cut = new DeleteRecordsRequestData.DeleteRecordsTopic().setName(topic);
    cut.partitions().add(new DeleteRecordsRequestData.DeleteRecordsPartition().setOffset(1));
    all.put(new DeleteRecordsRequestData().setTopics(List.of(cut)), 2);

    var grow = new CreatePartitionsRequestData();
    grow.topics()
        .add(new CreatePartitionsRequestData.CreatePartitionsTopic().setName(topic).setCount(2));
    all.put(grow, 3);

    var shown = new DescribeConfigsRequestData.DescribeConfigsResource().setResourceType(TOPIC);
    all.put(
        new DescribeConfigsRequestData().setResources(List.of(shown.setResourceName(topic))), 4);

    var alter = new AlterConfigsRequestData();
    alter
        .resources()
        .add(
            new AlterConfigsRequestData.AlterConfigsResource()
                .setResourceType(TOPIC)
                .setResourceName(topic));
    all.put(alter, 2);

    var some = new IncrementalAlterConfigsRequestData();
    some.resources()
        .add(
            new IncrementalAlterConfigsRequestData.AlterConfigsResource()
                .setResourceType(TOPIC)
                .setResourceName(topic));
    all.put(some, 1);
  }
}
