package dev.spate.service.http;

import dev.spate.generator.Template;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
@SuppressWarnings("NullAway.Init")
abstract class HttpFixture {
  static final Template NUMBERS =
      Template.parse("streams: {n: {key: '${index % 5}', value: {i: '${index}'}}}");
  static final Patience BRIEF =
      new Patience(Duration.ofSeconds(60), Duration.ofMillis(1), 3, Duration.ofMillis(50));

  final List<String> notices = new CopyOnWriteArrayList<>();
  RecordingServer server;

  @BeforeEach
  void startServer() throws IOException {
    server = new RecordingServer();
  }

  @AfterEach
  void stopServer() {
    server.close();
  }

  HttpSink sink(@Nullable Integer batch, int concurrency) {
    return sink(new Endpoint(server.url(), List.of()), batch, concurrency, BRIEF);
  }

  HttpSink sink(String url, String... headers) {
    return sink(new Endpoint(url, List.of(headers)), null, 1, BRIEF);
  }

  HttpSink sink(Endpoint endpoint, @Nullable Integer batch, int concurrency, Patience patience) {
    Long size = batch == null ? null : Long.valueOf(batch);
    HttpSink sink = new HttpSink(endpoint, size, concurrency, patience);
    sink.onNotice(notices::add);
    return sink;
  }

  static int number(String line) {
    return Integer.parseInt(line.replaceAll("\\D", ""));
  }
}
