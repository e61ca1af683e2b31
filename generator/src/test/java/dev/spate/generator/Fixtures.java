package dev.spate.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/** Small templates, and ways to read what they give. */
final class Fixtures {
  static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private Fixtures() {}

  /** A template of one stream, {@code s}, with these keys. */
  static String stream(String keys) {
    return "streams:\n  s:\n" + keys.indent(4);
  }

  /** A template whose value is the expression, as JSON. */
  static Template expression(String expression) {
    return Template.parse(stream("format: json\nvalue: >-\n  ${" + expression + "}"));
  }

  static List<String> values(Template template, int count) {
    return template.run().count(count).events().map(Event::value).toList();
  }

  static List<JsonNode> json(Template template, int count) {
    return values(template, count).stream().map(Fixtures::parse).toList();
  }

  static JsonNode parse(String text) {
    try {
      return JSON.readTree(text == null ? "null" : text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static double[] numbers(String expression, int count) {
    return values(expression(expression), count).stream()
        .mapToDouble(Double::parseDouble)
        .toArray();
  }

  /** Keeps what a run sends. */
  static class Collector implements Sink {
    final List<Event> events = new ArrayList<>();
    boolean closed;

    @Override
    public void write(EventBatch batch, int from, int to) {
      IntStream.range(from, to).mapToObj(batch::event).forEach(events::add);
    }

    @Override
    public void idle() {}

    @Override
    public long delivered() {
      return events.size();
    }

    @Override
    public void close() {
      closed = true;
    }
  }

  static List<Event> collect(Run run) {
    Collector sink = new Collector();
    run.into(sink);
    return sink.events;
  }

  static String digest(Run run) {
    try {
      MessageDigest sha = MessageDigest.getInstance("SHA-256");
      for (Event event : collect(run)) {
        sha.update(
            String.join(
                    "|", event.topic(), event.time().toString(), event.key(), event.value(), "\n")
                .getBytes(UTF_8));
      }
      return HexFormat.of().formatHex(sha.digest(), 0, 8);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }
}
