package dev.spate.analytics;

import dev.spate.analytics.internal.json.TopicSchema;
import dev.spate.analytics.internal.lake.Warehouse;
import dev.spate.analytics.internal.session.SessionSettings;
import dev.spate.analytics.internal.table.FileTable;
import dev.spate.generator.BadInputException;
import dev.spate.generator.Template;
import dev.spate.generator.Topic;
import dev.spate.generator.internal.text.Address;
import dev.spate.jdbc.Database;
import dev.spate.kafka.Connection;
import dev.spate.kafka.From;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * What a {@link SqlSession} is opened with. Nothing is started or contacted before {@link #open}.
 */
public final class SqlSettings {
  private final SessionSettings values;

  /** How late a row may be, going by that column. */
  public record Watermark(String column, Duration delay) {}

  SqlSettings(Connection connection) {
    values = new SessionSettings(connection);
  }

  /** One of Spark's settings, such as {@code spark.master}. It wins over ours. */
  public SqlSettings conf(String key, String value) {
    values.conf.put(key, value);
    return this;
  }

  /** The directory or S3 path that holds the tables which {@code iceberg:TABLE} names. */
  public SqlSettings warehouse(String location) {
    Warehouse.settings(location).forEach(values.conf::putIfAbsent);
    return this;
  }

  /** Keeps the {@link #warehouse}'s catalog in PostgreSQL, at a JDBC URL. */
  public SqlSettings catalog(String url) {
    Warehouse.catalogSettings(url).forEach(values.conf::putIfAbsent);
    return this;
  }

  /**
   * Fixes the columns of a topic or a table, in place of inference, as in {@code id INT, name
   * STRING}.
   */
  public SqlSettings schema(String name, String columns) {
    values.schemas.put(name, TopicSchema.declared(columns));
    return this;
  }

  /** A table, which hides a topic of that name. It is loaded when a query first names it. */
  public SqlSettings table(String name, Function<SparkSession, Dataset<Row>> loader) {
    values.tables.put(name, loader);
    return this;
  }

  /**
   * A table from Parquet, Iceberg, CSV, JSON Lines, a template, or {@code
   * postgres://USER@HOST:PORT/DB#TABLE} or {@code kafka:TOPIC} as it is at the start.
   */
  public SqlSettings table(String name, String location) {
    Address address = Address.parse(location);
    if (address.isKafka()) {
      values.snapshots.put(name, address.name());
      return this;
    }
    if (Database.isAddress(location)) {
      Database database = Database.at(location);
      String shown = database + "#" + database.requireTable();
      return table(name, spark -> new FileTable(spark, values, name, shown).load(database));
    }
    if (location.isEmpty()) {
      throw new BadInputException("the table '" + name + "' needs a path");
    }
    return table(name, spark -> new FileTable(spark, values, name, location).load());
  }

  /** A table for each of a template's topics, from its first {@link #tableEvents}. */
  public SqlSettings tables(Template template) {
    for (Topic topic : template.topics()) {
      table(
          topic.name(),
          spark -> new FileTable(spark, values, topic.name(), "the template").load(template));
    }
    return this;
  }

  /** How many of a template's events, over all its topics, a table is made from. */
  public SqlSettings tableEvents(long count) {
    if (count < 0) {
      throw new BadInputException("--table-events takes 0 or more, not " + count);
    }
    values.tableEvents = count;
    return this;
  }

  /** How late a row of a followed topic or view may be, going by one of its timestamp columns. */
  public SqlSettings watermark(String table, String column, Duration delay) {
    if (delay.toMillis() < 1) {
      throw new BadInputException(
          "a watermark of 0 would drop a row whose time equals the newest so far; use 1ms or more");
    }
    if (values.watermarks.put(table, new Watermark(column, delay)) != null) {
      throw new BadInputException("'" + table + "' can have only one watermark");
    }
    return this;
  }

  /** The Spark settings given so far, which may hold secrets. */
  public Map<String, String> conf() {
    return Collections.unmodifiableMap(values.conf);
  }

  /** The watermarks so far, by table. */
  public Map<String, Watermark> watermarks() {
    return Collections.unmodifiableMap(values.watermarks);
  }

  /** The columns that {@link #schema} has fixed for a topic or a table, if any. */
  public Optional<StructType> schemaOf(String name) {
    return Optional.ofNullable(values.schemas.get(name)).map(TopicSchema::fields);
  }

  /** Makes the name {@code t} in a query or a setting mean the topic {@code prefix + t}. */
  public SqlSettings topicPrefix(String prefix) {
    values.topicPrefix = prefix;
    return this;
  }

  /** Keeps one row for each value of the column, or of all that are named for the table. */
  public SqlSettings dedupe(String table, String column) {
    values.dedupeKeys.computeIfAbsent(table, unused -> new ArrayList<>()).add(column);
    return this;
  }

  public SqlSettings badRecords(BadRecords policy) {
    values.badRecords = policy;
    return this;
  }

  /** The zone of times that name none, and of those that are printed. */
  public SqlSettings timeZone(ZoneId zone) {
    values.zone = zone;
    return this;
  }

  public From from() {
    return values.from;
  }

  public SqlSettings from(From start) {
    values.from = start;
    return this;
  }

  /** Hears, on any thread, what the user should know beside the result. The default is stderr. */
  public SqlSettings notices(Consumer<String> listener) {
    values.notices = listener;
    return this;
  }

  /** Starts Spark, which takes a few seconds. */
  public SqlSession open() {
    return new SqlSession(values);
  }
}
