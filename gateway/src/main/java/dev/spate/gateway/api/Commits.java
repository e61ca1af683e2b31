package dev.spate.gateway.api;

import dev.spate.gateway.view.Views;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetCommitResponseData;
import org.apache.kafka.common.message.OffsetCommitResponseData.OffsetCommitResponsePartition;
import org.apache.kafka.common.message.OffsetCommitResponseData.OffsetCommitResponseTopic;
import org.apache.kafka.common.message.OffsetDeleteRequestData;
import org.apache.kafka.common.message.OffsetDeleteResponseData;
import org.apache.kafka.common.message.OffsetDeleteResponseData.OffsetDeleteResponsePartition;
import org.apache.kafka.common.message.OffsetDeleteResponseData.OffsetDeleteResponseTopic;
import org.apache.kafka.common.message.OffsetFetchRequestData;
import org.apache.kafka.common.message.OffsetFetchResponseData;
import org.apache.kafka.common.message.TxnOffsetCommitRequestData;
import org.apache.kafka.common.message.TxnOffsetCommitResponseData;
import org.apache.kafka.common.message.TxnOffsetCommitResponseData.TxnOffsetCommitResponsePartition;
import org.apache.kafka.common.message.TxnOffsetCommitResponseData.TxnOffsetCommitResponseTopic;

/** A group's offsets. Those of a view are kept under its own name, on its placeholder. */
final class Commits {
  private Commits() {}

  static CompletableFuture<Void> commit(Exchange exchange, OffsetCommitRequestData request) {
    Views views = exchange.views();
    return Guard.without(
        exchange,
        request,
        request.topics(),
        topic -> views.isHidden(topic.name()),
        OffsetCommitResponseData.class,
        (response, topic) -> {
          var refusal = new OffsetCommitResponseTopic().setName(topic.name());
          for (var each : topic.partitions()) {
            var partition = new OffsetCommitResponsePartition().setErrorCode(Guard.UNKNOWN);
            refusal.partitions().add(partition.setPartitionIndex(each.partitionIndex()));
          }
          response.topics().add(refusal);
        });
  }

  static CompletableFuture<Void> inTransaction(
      Exchange exchange, TxnOffsetCommitRequestData request) {
    Views views = exchange.views();
    return Guard.without(
        exchange,
        request,
        request.topics(),
        topic -> views.isHidden(topic.name()),
        TxnOffsetCommitResponseData.class,
        (response, topic) -> {
          var refusal = new TxnOffsetCommitResponseTopic().setName(topic.name());
          for (var each : topic.partitions()) {
            var partition = new TxnOffsetCommitResponsePartition().setErrorCode(Guard.UNKNOWN);
            refusal.partitions().add(partition.setPartitionIndex(each.partitionIndex()));
          }
          response.topics().add(refusal);
        });
  }

  static CompletableFuture<Void> delete(Exchange exchange, OffsetDeleteRequestData request) {
    Views views = exchange.views();
    return Guard.without(
        exchange,
        request,
        request.topics(),
        topic -> views.isHidden(topic.name()),
        OffsetDeleteResponseData.class,
        (response, topic) -> {
          var refusal = new OffsetDeleteResponseTopic().setName(topic.name());
          for (var each : topic.partitions()) {
            var partition = new OffsetDeleteResponsePartition().setErrorCode(Guard.UNKNOWN);
            refusal.partitions().add(partition.setPartitionIndex(each.partitionIndex()));
          }
          response.topics().add(refusal);
        });
  }

  /** Asking changes nothing, so the answer is filtered, whether or not topics were named. */
  static CompletableFuture<Void> committed(Exchange exchange, OffsetFetchRequestData request) {
    return exchange
        .ask(request, OffsetFetchResponseData.class)
        .thenCompose(
            response -> {
              Views views = exchange.views();
              response.topics().removeIf(topic -> views.isHidden(topic.name()));
              for (var group : response.groups()) {
                group.topics().removeIf(topic -> views.isHidden(topic.name()));
              }
              return exchange.reply(response);
            });
  }
}
