package dev.spate.cli;

import dev.spate.generator.BadInputException;
import dev.spate.generator.Sink;
import dev.spate.generator.Topic;
import dev.spate.generator.sink.FileSinks;
import dev.spate.kafka.KafkaSink;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where {@code generate} sends its records. */
final class GenerateDestination {
  @Option(
      names = "--to",
      paramLabel = "WHERE",
      description =
          "- for stdout (the default), a file, DIR/ for a file per topic, or kafka (which -b implies).")
  private @Nullable String to;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "jsonl, csv or envelope (default: csv for a .csv file, else jsonl).")
  private FileSinks.@Nullable Format format;

  @Option(names = "--overwrite", description = "Replace files that exist.")
  private boolean overwrite;

  @Mixin private final KafkaOptions kafka = new KafkaOptions();

  private String target() {
    return to != null ? to : kafka.given() ? "kafka" : "-";
  }

  boolean isStdout() {
    return target().equals("-");
  }

  String describe() {
    return isStdout() ? "stdout" : target().equals("kafka") ? "Kafka" : target();
  }

  Sink open(List<Topic> topics) {
    String target = target();
    if (target.equals("kafka")) {
      if (format != null) {
        throw new BadInputException(
            "--format is for stdout and files; Kafka gets each value as the template writes it");
      }
      return new KafkaSink(kafka.connection(), topics);
    }
    if (kafka.given() && !target.startsWith("kafka:")) {
      throw new BadInputException(
          "-b, --config and -X are for Kafka, but --to says "
              + target
              + "; a run has one destination");
    }
    if (target.matches("(?i)(kafka|parquet|iceberg|s3a?):.*")) {
      throw new BadInputException(
          "generate writes to -, a file, DIR/ or kafka, but not to "
              + target
              + "; the template names the topics, and 'sql --table t=TEMPLATE --to parquet:PATH' writes Parquet");
    }
    FileSinks.Format chosen =
        format != null
            ? format
            : target.toLowerCase(Locale.ROOT).endsWith(".csv")
                ? FileSinks.Format.CSV
                : FileSinks.Format.JSONL;
    if (isStdout()) {
      return FileSinks.stdout(chosen, topics);
    }
    Path path = Path.of(target);
    FileSinks.Existing existing =
        overwrite ? FileSinks.Existing.REPLACE : FileSinks.Existing.REFUSE;
    return target.endsWith("/") || Files.isDirectory(path)
        ? FileSinks.directory(path, chosen, topics, existing)
        : FileSinks.file(path, chosen, topics, existing);
  }
}
