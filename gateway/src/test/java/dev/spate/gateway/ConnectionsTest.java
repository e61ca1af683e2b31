package dev.spate.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.netty.buffer.PooledByteBufAllocator;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.FetchResponse;
import org.apache.kafka.common.requests.RequestHeader;
import org.junit.jupiter.api.Test;

class ConnectionsTest extends Scene {
  private static byte[] start(int size, ApiKeys type) {
    return ByteBuffer.allocate(14).putInt(size).putShort(type.id).array();
  }

  @Test
  void whatIsTooLargeOrNotKafkaClosesThatConnectionOnly() throws Exception {
    sourceOf(rated(5));
    serveGood();
    RawClient sound = closing(new RawClient(gateway));
    for (byte[] bytes :
        List.of(
            "GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8),
            start(-1, ApiKeys.METADATA),
            start((16 << 20) + 1, ApiKeys.PRODUCE),
            start((4 << 20) + 1, ApiKeys.METADATA),
            start(10, ApiKeys.PRODUCE))) {
      RawClient client = closing(new RawClient(gateway));
      client.write(bytes);
      assertThat(client.isDropped()).isTrue();
    }

    assertThat(sound.ask(Requests.fetch(view, 0), 12).errorCounts()).containsOnlyKeys(Errors.NONE);
    assertThat(notices).hasSize(5).allMatch(line -> line.startsWith("closed the connection"));
    assertThat(String.join("\n", notices)).contains("not a Kafka request", "16 MiB", "4 MiB");
  }

  @Test
  void aConnectionPastTheLimitIsClosedUntilAnotherEnds() throws Exception {
    sourceOf(rated(5));
    gateway = closing(builder("topics:\n  $V: SELECT * FROM $T").maxConnections(1).start());
    try (RawClient first = new RawClient(gateway)) {
      first.ask(Requests.fetch(view, 0), 12);
      assertThat(closing(new RawClient(gateway)).isDropped()).isTrue();
      assertThat(notices).singleElement().asString().contains("new ones are closed");
    }

    await()
        .atMost(PATIENCE)
        .ignoreExceptions()
        .untilAsserted(
            () ->
                assertThat(
                        closing(new RawClient(gateway))
                            .ask(Requests.fetch(view, 0), 12)
                            .errorCounts())
                    .containsOnlyKeys(Errors.NONE));
  }

  @Test
  void aNewerClientIsToldWhichVersionToAskIn() throws Exception {
    sourceOf(rated(5));
    serveGood();
    RawClient client = closing(new RawClient(gateway));
    var request =
        new ApiVersionsRequestData().setClientSoftwareName("a").setClientSoftwareVersion("1");
    client.send(request, 9);

    assertThat(
            client.receive(new RequestHeader(ApiKeys.API_VERSIONS, (short) 0, "", 1)).errorCounts())
        .containsOnlyKeys(Errors.UNSUPPORTED_VERSION);
    assertThat(client.ask(request, 3).errorCounts()).containsOnlyKeys(Errors.NONE);
  }

  @Test
  void aClientWithABacklogIsNotKeptWaitingAtTheEndOfAnotherPartition() throws Exception {
    createSource(2, Map.of());
    send(rated(5));
    send(rated(5));
    serveGood();
    RawClient client = closing(new RawClient(gateway));
    client.ask(Requests.fetch(view, 0).setMaxBytes(1), 12);
    var endless = Requests.fetch(view, 0).setMinBytes(1).setMaxWaitMs(Integer.MAX_VALUE);
    endless.topics().get(0).partitions().get(0).setPartition(1);

    assertThat(client.ask(endless, 12).errorCounts()).containsOnlyKeys(Errors.NONE);
  }

  @Test
  void clientsThatStopReadingHoldOneAnswerEach() throws Exception {
    String large = "{\"r\":5,\"s\":\"" + "x".repeat(100_000) + "\"}";
    sourceOf(Stream.generate(() -> large).limit(200).toArray(String[]::new));
    serve("topics:\n  $V: SELECT * FROM $T");
    long before = usedBytes();
    List<RawClient> stalled = new ArrayList<>();
    RequestHeader header = null;
    for (String topic : List.of(view, source, source, source)) {
      stalled.add(closing(new RawClient(gateway)));
      for (int i = 0; i < 50; i++) { // Together, the answers would be over 3 GB.
        header = stalled.get(stalled.size() - 1).send(Requests.fetch(topic, 0), 12);
      }
    }

    assertThat(readAll(consumer(), view, source).size()).isEqualTo(400);
    assertThat(usedBytes() - before).isLessThan(48 << 20);
    for (RawClient client : stalled) {
      var response = (FetchResponse) client.receive(header);
      assertThat(FetchResponse.recordsSize(response.data().responses().get(0).partitions().get(0)))
          .isGreaterThan(1 << 20);
    }
  }

  private static long usedBytes() {
    System.gc();
    Runtime java = Runtime.getRuntime();
    return java.totalMemory()
        - java.freeMemory()
        + PooledByteBufAllocator.DEFAULT.metric().usedDirectMemory();
  }
}
