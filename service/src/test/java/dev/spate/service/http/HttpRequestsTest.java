package dev.spate.service.http;

import static dev.spate.service.http.RecordingServer.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.spate.generator.BadInputException;
import dev.spate.generator.Event;
import dev.spate.generator.EventBatch;
import dev.spate.generator.Run;
import dev.spate.generator.Sink;
import dev.spate.generator.Summary;
import dev.spate.generator.Template;
import dev.spate.generator.Topic;
import dev.spate.service.http.RecordingServer.Request;
import dev.spate.service.sink.HttpOptions;
import dev.spate.service.sink.SinkRequest;
import dev.spate.service.sink.StorageSettings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a server that accepts everything receives. */
class HttpRequestsTest extends HttpFixture {
  private static final String FAMILIES =
      """
      tables:
        users: {topic: users, rows: 30, fields: {id: '${index}'}}
      streams:
        orders:
          faults: {duplicate: 0.1, drop: 0.1, tombstone: 0.1, malformed: 0.1, late: {share: 0.1, by: 1m}}
          let: {items: {repeat: 2, of: {sku: 1}}}
          key: same
          value: {n: '${int(1, 2)}'}
          children:
            lines: {each: '${items}', as: line, value: {sku: '${line.sku}'}}
      """;

  @ParameterizedTest
  @ValueSource(strings = {"views", "shop", "cdc", "rides"})
  void oneAtATimeTheServerGetsTheTemplatesRecordsInOrder(String example) {
    Template template = Template.example(example);
    Summary summary = template.run().skip(7).count(200).threads(3).into(sink(null, 1));

    assertThat(server.bodies())
        .isEqualTo(template.run().skip(7).count(200).events().map(this::body).toList())
        .hasSize((int) summary.delivered());
    assertThat(summary.events()).isEqualTo(200);
  }

  @Test
  void rowsComeFirstAndEveryRecordHasAKeyOfItsOwnWhichAResumedRunRepeats() {
    Template template = Template.parse(FAMILIES);
    template.run().count(100).into(sink(null, 8));
    List<Request> whole = server.requests();
    template.run().count(40).into(sink(null, 3));
    template.run().skip(40).count(60).threads(1).into(sink(null, 1));

    assertThat(whole.stream().map(Request::body))
        .containsExactlyInAnyOrderElementsOf(
            template.run().count(100).events().map(this::body).toList());
    assertThat(whole.subList(0, 30)).allMatch(it -> it.header("Spate-Topic").equals("users"));
    assertThat(whole).allMatch(it -> it.header("Content-Type").equals("application/json"));
    assertThat(keys(whole))
        .doesNotHaveDuplicates()
        .containsExactlyInAnyOrderElementsOf(
            keys(server.requests().subList(whole.size(), server.requests().size())));
  }

  @ParameterizedTest
  @NullSource
  @ValueSource(ints = 7)
  void aKeysEventsStayInOrderThroughRetries(@Nullable Integer batch) {
    Set<String> refusedOnce = ConcurrentHashMap.newKeySet();
    List<String> accepted = new CopyOnWriteArrayList<>();
    server.script =
        (request, exchange) -> {
          boolean refuse = request.body().contains("3}") && refusedOnce.add(request.body());
          if (!refuse) {
            accepted.addAll(request.body().lines().toList());
          }
          reply(exchange, refuse ? 500 : 204, "");
        };

    assertThat(NUMBERS.run().count(500).into(sink(batch, 4)).delivered()).isEqualTo(500);

    List<Integer> numbers = accepted.stream().map(HttpFixture::number).toList();
    assertThat(numbers).hasSize(500).doesNotHaveDuplicates();
    for (int key : List.of(0, 1, 2, 3, 4)) {
      assertThat(numbers.stream().filter(i -> i % 5 == key).toList()).isSorted();
    }
    assertThat(refusedOnce).isNotEmpty();
  }

  @Test
  void asManyRequestsAsAllowedAreUnderWayAndNoMore() {
    CountDownLatch together = new CountDownLatch(3);
    AtomicInteger now = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    server.script =
        (request, exchange) -> {
          most.accumulateAndGet(now.incrementAndGet(), Math::max);
          together.countDown();
          together.await();
          now.decrementAndGet();
          reply(exchange, 204, "");
        };
    NUMBERS.run().count(300).into(sink(null, 3));

    assertThat(most).hasValue(3);
  }

  @Test
  void aBatchIsLinesOfOneTopic() {
    Template template = Template.parse("streams: {a: {value: {a: 1}}, b: {value: {b: 1}}}");
    Endpoint endpoint = new Endpoint(server.url() + "/in/{topic}?t={topic}", List.of());
    template.run().count(10).into(sink(endpoint, 3, 4, BRIEF));

    assertThat(server.requests().stream().map(it -> it.target() + " " + it.body()))
        .containsExactlyInAnyOrder(
            "/in/a?t=a " + "{\"a\":1}\n".repeat(3),
            "/in/a?t=a " + "{\"a\":1}\n".repeat(2),
            "/in/b?t=b " + "{\"b\":1}\n".repeat(3),
            "/in/b?t=b " + "{\"b\":1}\n".repeat(2));
    assertThat(server.requests().get(0).header("Content-Type")).isEqualTo("application/x-ndjson");
  }

  @Test
  void aLiveRunDoesNotWaitForABatchToFill() {
    Run run = NUMBERS.atRate("1/h").startingAt(Instant.now()).run().live();
    server.script =
        (request, exchange) -> {
          reply(exchange, 204, "");
          run.stop();
        };
    HttpSink sink = sink(1000, 4);

    assertThat(run.into(sink).delivered()).isEqualTo(1);
  }

  @Test
  void aLiveBatchKeepsFillingWhileTheOneBeforeItIsUnanswered() {
    Run run = NUMBERS.atRate("20").startingAt(Instant.now()).run().count(1000).live();
    server.script =
        (request, exchange) -> {
          long before = run.progress();
          if (server.requests().size() == 1) {
            await().atMost(Duration.ofMinutes(1)).until(() -> run.progress() > before + 20);
            run.stop();
          }
          reply(exchange, 204, "");
        };
    Summary summary = run.into(sink(1000, 1));

    assertThat(server.bodies()).hasSizeBetween(2, 3); // The stop may come just after a send.
    assertThat(String.join("", server.bodies())).hasLineCount((int) summary.events());
  }

  @Test
  void aTemplateMayNameTheUserAgent() {
    Template template =
        Template.parse("streams: {s: {headers: {user-agent: Firefox}, value: {a: 1}}}");
    NUMBERS.run().count(1).into(sink(server.url()));
    template.run().count(1).into(sink(server.url()));
    template.run().count(1).into(sink(server.url(), "User-Agent: mine"));

    assertThat(server.requests().stream().map(it -> it.headers().get("User-Agent")))
        .containsExactly(List.of("spate"), List.of("Firefox"), List.of("mine"));
  }

  @Test
  void aTopicCannotClimbThePath() {
    HttpSinkProvider provider = new HttpSinkProvider();
    SinkRequest to =
        new SinkRequest(
            provider,
            server.url() + "/in/{topic}/",
            null,
            false,
            false,
            null,
            Map.of(),
            StorageSettings.NONE,
            HttpOptions.NONE,
            List.of());

    assertThatThrownBy(() -> provider.open(to, List.of(new Topic("..", 1, List.of()))))
        .hasMessage("'..' cannot be a topic's name");
  }

  @Test
  void aSocksProxyIsNotTakenForAnHttpProxy() {
    ProxySelector usual = ProxySelector.getDefault();
    Proxy socks = new Proxy(Proxy.Type.SOCKS, InetSocketAddress.createUnresolved("proxy", 1));
    ProxySelector.setDefault(
        new ProxySelector() {
          @Override
          public List<Proxy> select(URI target) {
            return List.of(socks);
          }

          @Override
          public void connectFailed(URI target, SocketAddress proxy, IOException failure) {}
        });
    try {
      assertThat(new Endpoint("http://me:pw@events.invalid/", List.of()).proxy).isNull();
    } finally {
      ProxySelector.setDefault(usual);
    }
  }

  @Test
  void latencyCountsFromTheTimeDue() {
    HttpSink sink = sink(null, 1);
    sink.beginEvent(0, Duration.ofHours(1).toMillis() * 1000);
    NUMBERS.run().count(1).into(new Unannounced(sink));

    assertThat(notices.get(0)).startsWith("requests: 1 with status 204; p50 3,6");
  }

  @ParameterizedTest
  @CsvSource({"3600, 2, 1", "3600, 1, 0", "-3600, 2, 0"})
  void aLateRunWithConnectionsToSpareIsToldOnceThatAKeyLimitsIt(
      long lateSeconds, int concurrency, int times) {
    int count = 3 * concurrency; // Fits in the backlog.
    Run run = Template.parse("streams: {n: {key: same, value: 1}}").run().count(count);
    server.script =
        (request, exchange) -> {
          await().atMost(Duration.ofMinutes(1)).until(() -> run.progress() == count);
          reply(exchange, 204, "");
        };
    HttpSink sink = sink(null, concurrency);
    sink.beginEvent(0, lateSeconds * 1_000_000);
    run.into(new Unannounced(sink));

    assertThat(notices).filteredOn(text -> text.startsWith("a frequent key")).hasSize(times);
  }

  /** Hides from a run that the sink takes event by event. */
  private record Unannounced(Sink sink) implements Sink {
    @Override
    public void write(EventBatch batch, int from, int to) {
      sink.write(batch, from, to);
    }

    @Override
    public void idle() {}

    @Override
    public long delivered() {
      return sink.delivered();
    }

    @Override
    public void close() {
      sink.close();
    }
  }

  @Test
  void aTemplatesTextStaysDataInHeaders() {
    Template.parse(
            """
            streams:
              s:
                key: " é\\r\\nX-Extra: 100%"
                headers: {trace: "a\\nb c", X-Env: theirs}
                value: "two\\nlines"
            """)
        .run()
        .count(1)
        .into(sink(server.url(), "x-env: mine"));

    Request request = server.requests().get(0);
    assertThat(request.header("Spate-Key")).isEqualTo("%20%C3%A9%0D%0AX-Extra: 100%25");
    assertThat(request.header("trace")).isEqualTo("a%0Ab c");
    assertThat(request.headers().get("X-Env")).containsExactly("mine");
    assertThat(request.headers().containsKey("X-Extra")).isFalse();
    assertThat(request.header("Content-Type")).startsWith("text/plain");
    assertThat(request.body()).isEqualTo("two\nlines");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Host", "content-length", "Transfer-Encoding", "a b", "a:b"})
  void aTemplateCannotSteerARequest(String name) {
    Template template =
        Template.parse("streams: {s: {headers: {'" + name + "': x}, value: {a: 1}}}");

    assertThatThrownBy(() -> template.run().count(1).into(sink(null, 1)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("the header '" + name + "' of topic s");
    assertThat(server.requests()).isEmpty();
  }

  @Test
  void aLineBreakCannotSplitALineOfABatch() {
    Template template = Template.parse("streams: {s: {value: \"a\\nb\"}}");

    assertThatThrownBy(() -> template.run().count(1).into(sink(5, 1)))
        .hasMessageContaining("leave out --batch");
    assertThat(server.requests()).isEmpty();
  }

  @Test
  void theUrlsLoginAndAFilesHeadersAreSent(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("h"), "\uFEFFX-A: 1\r\n\nContent-Type: a/b\n");
    NUMBERS.run().count(1).into(sink(server.url().replace("//", "//me:p%40ss@"), "@" + file));

    Request request = server.requests().get(0);
    assertThat(request.header("Authorization")).isEqualTo("Basic bWU6cEBzcw==");
    assertThat(request.header("X-A")).isEqualTo("1");
    assertThat(request.headers().get("Content-Type")).containsExactly("a/b");
    assertThat(request.target()).isEqualTo("/");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          http://me:secret@127.0.0.1/a b | A: b                  | --to must be like
          http://127.0.0.1:99999/secret  | A: b                  | --to must be like
          http://127.0.0.1/a#secret      | A: b                  | --to must be like
          http:secret                    | A: b                  | --to must be like
          http://127.0.0.1/              | Bearer secret         | must be 'NAME: VALUE'
          http://127.0.0.1/              | A: secreté            | must be 'NAME: VALUE'
          http://127.0.0.1/              | Content-Length: 1     | cannot set Content-Length
          http://127.0.0.1/              | @no-such-file         | no-such-file: no such file
          http://a:secret@my_app.invalid | A: b                  | cannot have an underscore
          http://me:secret@127.0.0.1/    | Authorization: secret | give one
          """)
  void aMistakeIsRefusedWithoutItsText(String url, String header, String message) {
    assertThatThrownBy(() -> new Endpoint(url, List.of(header)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("secret");
  }

  private String body(Event event) {
    return Objects.toString(event.value());
  }

  private static List<String> keys(List<Request> requests) {
    return requests.stream().map(request -> request.header("Idempotency-Key")).toList();
  }
}
