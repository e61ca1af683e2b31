package dev.spate.bench;

import dev.spate.bench.load.Workload;
import dev.spate.bench.process.Resources;
import dev.spate.generator.Examples;
import dev.spate.generator.Template;
import dev.spate.generator.sink.FileSinks;
import dev.spate.generator.sink.FileSinks.Existing;
import dev.spate.generator.sink.FileSinks.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The templates that are measured. */
final class Workloads {
  static final Workload SHOP = new Workload(Workload.Kind.EXAMPLE, "shop", Map.of());
  static final Workload AVRO_VIEWS = Workload.VIEWS.with("streams.netflix_view.format", "avro");
  static final Workload PERSON = Workload.text(resource("person.yaml"));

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

  /** Orders that stay open until {@code open} more have begun. */
  static Template openFlows(int open) {
    return Template.parse(
        resource("open-flows.yaml").replace("rate: 1000/s", "rate: " + open / 1000 + "/s"));
  }

  static String resource(String name) {
    return Resources.text(Workloads.class, name);
  }
}
