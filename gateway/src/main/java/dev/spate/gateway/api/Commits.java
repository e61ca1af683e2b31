package dev.spate.gateway.api;

import dev.spate.gateway.view.Views;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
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
  private static final int NONE = -1;

  private Commits() {}

  static CompletableFuture<Void> commit(Exchange exchange, OffsetCommitRequestData request) {
    return SourceStamps.of(exchange, request.topics().stream().map(topic -> topic.name()))
        .thenCompose(stamps -> commit(exchange, request, stamps));
  }

  private static CompletableFuture<Void> commit(
      Exchange exchange, OffsetCommitRequestData request, SourceStamps stamps) {
    for (var topic : request.topics()) {
      for (var each : topic.partitions()) {
        each.setCommittedMetadata(stamps.stamped(topic.name(), each.committedMetadata()));
      }
    }
    Views views = exchange.views();
    return Guard.without(
        exchange,
        request,
        request.topics(),
        topic -> views.isHidden(topic.name()) || stamps.isSourceGone(topic.name()),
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
    return SourceStamps.of(exchange, request.topics().stream().map(topic -> topic.name()))
        .thenCompose(stamps -> inTransaction(exchange, request, stamps));
  }

  private static CompletableFuture<Void> inTransaction(
      Exchange exchange, TxnOffsetCommitRequestData request, SourceStamps stamps) {
    for (var topic : request.topics()) {
      for (var each : topic.partitions()) {
        each.setCommittedMetadata(stamps.stamped(topic.name(), each.committedMetadata()));
      }
    }
    Views views = exchange.views();
    return Guard.without(
        exchange,
        request,
        request.topics(),
        topic -> views.isHidden(topic.name()) || stamps.isSourceGone(topic.name()),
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
        topic -> views.isHidden(topic.name()) || !exchange.mayAdminister(),
        OffsetDeleteResponseData.class,
        (response, topic) -> {
          var refusal = new OffsetDeleteResponseTopic().setName(topic.name());
          for (var each : topic.partitions()) {
            var partition =
                new OffsetDeleteResponsePartition().setErrorCode(Guard.code(views, topic.name()));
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
              Stream<String> topics =
                  Stream.concat(
                      response.topics().stream().map(topic -> topic.name()),
                      response.groups().stream()
                          .flatMap(group -> group.topics().stream())
                          .map(topic -> topic.name()));
              return SourceStamps.of(exchange, topics)
                  .thenCompose(stamps -> exchange.reply(unstamped(response, stamps)));
            });
  }

  /** Up to version 7 an answer has topics, and from then on groups, with types of their own. */
  private static OffsetFetchResponseData unstamped(
      OffsetFetchResponseData response, SourceStamps stamps) {
    for (var topic : response.topics()) {
      for (var each : topic.partitions()) {
        if (stamps.isStale(topic.name(), each.metadata())) {
          each.setCommittedOffset(NONE).setCommittedLeaderEpoch(NONE).setMetadata("");
        }
        each.setMetadata(SourceStamps.unstamped(each.metadata()));
      }
    }
    for (var topic :
        response.groups().stream().flatMap(group -> group.topics().stream()).toList()) {
      for (var each : topic.partitions()) {
        if (stamps.isStale(topic.name(), each.metadata())) {
          each.setCommittedOffset(NONE).setCommittedLeaderEpoch(NONE).setMetadata("");
        }
        each.setMetadata(SourceStamps.unstamped(each.metadata()));
      }
    }
    return response;
  }
}
