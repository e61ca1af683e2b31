package dev.spate.cli;

import dev.spate.analytics.BadRecords;
import dev.spate.analytics.SqlSession;
import dev.spate.analytics.SqlSettings;
import dev.spate.generator.BadInputException;
import dev.spate.generator.internal.text.Address;
import dev.spate.generator.internal.text.Times;
import dev.spate.jdbc.Database;
import dev.spate.kafka.Connection;
import dev.spate.kafka.From;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The options that say how topics and files are read as tables, and how Spark runs. They are
 * serializable for the processes of a benchmark.
 */
@HelpGroup("Reading topics and files")
final class TableOptions implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The last dot parts the two, unless the column is in backticks. */
  private static final Pattern COLUMN = Pattern.compile("`?([^`]+)`?\\.(?:`([^`]+)`|([^.`]+))");

  @Option(
      names = "--schema",
      paramLabel = "TOPIC=COLUMNS",
      description = "Types in place of inferred ones, as in t='id INT, name STRING'.")
  private List<String> schemas = new ArrayList<>();

  @Option(
      names = "--table",
      paramLabel = "NAME=PATH",
      description =
          "A table from CSV, JSON Lines, Parquet, iceberg:TABLE, a template, or"
              + " kafka:TOPIC or postgres://HOST/DB#TABLE read once.")
  private List<String> tables = new ArrayList<>();

  @Option(
      names = "--table-events",
      paramLabel = "N",
      description = "How many events of a template a --table is made from (default: 100000).")
  private @Nullable Long tableEvents;

  @Option(
      names = "--bad-records",
      paramLabel = "WHAT",
      description = "For a malformed record: stop (the default), skip, or kafka:TOPIC to copy it.")
  private String badRecords = "stop";

  @Option(
      names = "--from",
      paramLabel = "WHERE",
      description = "earliest (the default), latest, a time, or a time before now such as -1h.")
  private String from = "earliest";

  @Option(
      names = "--watermark",
      paramLabel = "TABLE.COLUMN=DELAY",
      description = "How late a followed row may be, as in views.watched_at=10m.")
  private List<String> watermarks = new ArrayList<>();

  @Option(
      names = "--dedupe",
      paramLabel = "TABLE.COLUMN",
      description = "Keep one row for each value. Repeat it for a key of several columns.")
  private List<String> dedupeKeys = new ArrayList<>();

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      description = "For times that name no zone, and for printing (default: UTC).")
  private String timeZone = "UTC";

  @Mixin private final SparkOptions spark = new SparkOptions();

  @HelpGroup("Spark")
  @Option(names = "--ui", description = "Serve Spark's web UI on loopback.")
  private boolean ui;

  List<String> tableNames() {
    List<String> names = new ArrayList<>();
    Pairs.forEach(tables, "--table takes NAME=PATH", (name, path) -> names.add(name));
    return names;
  }

  SqlSettings settings(Connection connection) {
    SqlSettings settings =
        SqlSession.on(connection)
            .badRecords(BadRecords.parse(badRecords))
            .from(From.parse(from, Instant.now()))
            .timeZone(zone());
    if (ui) {
      settings.conf("spark.ui.enabled", "true");
    }
    if (tableEvents != null) {
      settings.tableEvents(tableEvents);
    }
    spark.settings().forEach(settings::conf);
    String usage = "--table takes NAME=PATH";
    Pairs.forEach(
        tables,
        usage,
        (name, path) -> {
          if (name.contains("://")) { // An address with no name was split, and may hold a password.
            throw new BadInputException(usage);
          }
          settings.table(name, location(path));
        });
    Pairs.forEach(
        schemas,
        "--schema takes TOPIC=COLUMNS, as in t='id INT, name STRING'",
        (topic, ddl) -> settings.schema(topic.replace("`", ""), ddl));
    Pairs.forEach(
        watermarks,
        "--watermark takes TABLE.COLUMN=DELAY, as in views.watched_at=10m",
        (place, delay) ->
            column(place, (table, name) -> settings.watermark(table, name, Times.duration(delay))));
    dedupeKeys.forEach(place -> column(place, settings::dedupe));
    return settings;
  }

  /** A table is a topic, in a database or a store that Hadoop reads, or at a local path. */
  private static String location(String given) {
    String path = given.replaceFirst("^(parquet|iceberg):", "");
    if (!Database.isAddress(given) && !path.matches("(?s)kafka:.*|(s3a?|hdfs|file):/.*")) {
      Address.localPath(path);
    }
    // Some shells leave a tilde after an equals sign as it is.
    return given.replaceFirst("^~(?=/)", Matcher.quoteReplacement(System.getProperty("user.home")));
  }

  private ZoneId zone() {
    try {
      return ZoneId.of(timeZone);
    } catch (DateTimeException e) {
      throw new BadInputException(
          "--time-zone takes a name such as Europe/Berlin or an offset such as +05:30, not '%s'"
              .formatted(timeZone),
          e);
    }
  }

  private static void column(String place, BiConsumer<String, String> action) {
    Matcher parts = COLUMN.matcher(place);
    if (!parts.matches()) {
      throw new BadInputException("'" + place + "' is not of the form TABLE.COLUMN");
    }
    action.accept(parts.group(1), parts.group(2) == null ? parts.group(3) : parts.group(2));
  }
}
