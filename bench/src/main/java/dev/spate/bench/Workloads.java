package dev.spate.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spate.generator.Examples;
import dev.spate.generator.Template;
import dev.spate.generator.sink.FileSinks;
import dev.spate.generator.sink.FileSinks.Existing;
import dev.spate.generator.sink.FileSinks.Format;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** The templates that are measured. */
final class Workloads {
  static final String VIEW_COLUMNS =
      "user_id BIGINT, content STRING, watched_at STRING, rating BIGINT";

  private Workloads() {}

  /** The first view events, as JSON Lines. */
  static Path viewLines(Sitting sitting, int count) {
    Path file = sitting.file("views_" + count + ".jsonl");
    Template views = views();
    views
        .run()
        .count(count)
        .into(FileSinks.file(file, Format.JSONL, views.topics(), Existing.REPLACE));
    return file;
  }

  /** The bundled example, as a file that commands can be given. */
  static Path viewsFile(Sitting sitting) throws IOException {
    return Files.writeString(sitting.file("views.yaml"), Examples.text("views"));
  }

  static Template views() {
    return Template.example("views");
  }

  /** The same events, sent to another topic. */
  static Template views(String topic) {
    return Template.loader().set("streams.netflix_view.topic", topic).example("views");
  }

  static Template shop() {
    return Template.example("shop");
  }

  static Template person() {
    return Template.parse(resource("person.yaml"));
  }

  /** Orders that stay open until {@code open} more have begun. */
  static Template openFlows(int open) {
    return Template.parse(
        resource("open-flows.yaml").replace("rate: 1000/s", "rate: " + open / 1000 + "/s"));
  }

  static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(Workloads.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
