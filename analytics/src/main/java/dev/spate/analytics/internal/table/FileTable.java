package dev.spate.analytics.internal.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.RawSerializer;
import dev.spate.analytics.BadRecords;
import dev.spate.analytics.internal.catalyst.AmbiguousColumnCheck;
import dev.spate.analytics.internal.catalyst.Plans;
import dev.spate.analytics.internal.database.PostgresRows;
import dev.spate.analytics.internal.generate.JavaSerialized;
import dev.spate.analytics.internal.generate.TemplateValues;
import dev.spate.analytics.internal.json.ColumnUsage;
import dev.spate.analytics.internal.json.DecodeException;
import dev.spate.analytics.internal.json.InferredType;
import dev.spate.analytics.internal.json.RecordDecoder;
import dev.spate.analytics.internal.json.TopicSchema;
import dev.spate.analytics.internal.lake.LakeReader;
import dev.spate.analytics.internal.session.SessionSettings;
import dev.spate.generator.BadInputException;
import dev.spate.generator.TableReader;
import dev.spate.generator.Template;
import dev.spate.generator.Topic;
import dev.spate.generator.internal.table.ColumnNotation;
import dev.spate.generator.internal.table.NotatedCell;
import dev.spate.generator.internal.table.Numeral;
import dev.spate.generator.internal.text.Suggestions;
import dev.spate.jdbc.Database;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A file as a table. All but Parquet becomes JSON values, which are typed and decoded as a topic's.
 */
public record FileTable(
    SparkSession spark, SessionSettings settings, String name, String location) {
  private static final long BROADCAST_BYTES = 10 << 20;
  private static final int TEXT_SAMPLE = 100;
  private static final long CHUNK_BYTES = 8 << 20;
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .addModule(new SimpleModule().addSerializer(new RawSerializer<>(Numeral.class)))
          .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
          .build();

  public Dataset<Row> load() {
    if (LakeReader.takes(location)) {
      return LakeReader.read(location, spark);
    }
    if (location.matches("(?i).*\\.ya?ml")) {
      return load(Template.load(Path.of(location)));
    }
    try (Stream<Map<String, Object>> rows = TableReader.rows(Path.of(location))) {
      Map<String, ColumnNotation> notations = new HashMap<>();
      JavaRDD<byte[]> records = broadcast(rows.map(row -> json(plain(row, notations))).iterator());
      return AmbiguousColumnCheck.tagged(table(records), notations);
    }
  }

  public Dataset<Row> load(Template template) {
    return table(events(template));
  }

  /** A table of PostgreSQL, which {@code location} names without a password. */
  public Dataset<Row> load(Database database) {
    return PostgresRows.read(
        database,
        (columns, rows) ->
            table(
                broadcast(rows),
                settings.schemas.getOrDefault(
                    name, TopicSchema.declared(Plans.columnList(columns)))));
  }

  /**
   * Turns a row's dates, amounts and null markers into JSON's. A column that is declared as STRING
   * keeps the text that was saved.
   *
   * @param notations receives, by name, the notation of each column whose type is not declared
   */
  private Map<String, @Nullable Object> plain(
      Map<String, Object> row, Map<String, ColumnNotation> notations) {
    TopicSchema schema = settings.schemas.get(name);
    StructType declared = schema == null ? new StructType() : schema.fields();
    Map<String, @Nullable Object> values = new LinkedHashMap<>(row);
    row.forEach(
        (column, value) -> {
          if (value instanceof NotatedCell cell) {
            DataType type =
                declared.getFieldIndex(column).isEmpty() ? null : declared.apply(column).dataType();
            if (type == null) {
              notations.put(column, cell.notation());
            }
            values.put(column, DataTypes.StringType.equals(type) ? cell.text() : cell.meaning());
          }
        });
    return values;
  }

  private JavaRDD<byte[]> events(Template template) {
    List<String> names = template.topics().stream().map(Topic::name).toList();
    String topic = names.size() == 1 ? names.get(0) : name;
    if (!names.contains(topic)) {
      throw new BadInputException(
          location
              + " has several topics, so the table needs the name of one"
              + Suggestions.hint(name, names));
    }
    settings.notices.accept(
        "table '%s' is made from the first %s events of %s"
            .formatted(name, settings.tableEvents, location));
    JavaRDD<byte[]> values = TemplateValues.of(spark, template, topic, settings.tableEvents);
    boolean isText =
        values.take(TEXT_SAMPLE).stream()
            .noneMatch(value -> new String(value, UTF_8).startsWith("{\""));
    return isText ? values.map(value -> json(Map.of("value", new String(value, UTF_8)))) : values;
  }

  private static byte[] json(Map<String, ?> row) {
    return Uncheck.get(() -> JSON.writeValueAsBytes(row));
  }

  /** In broadcast chunks, which reach any executor and which Spark moves to disk if it must. */
  private JavaRDD<byte[]> broadcast(Iterator<byte[]> records) {
    JavaSparkContext context = new JavaSparkContext(spark.sparkContext());
    List<Broadcast<byte[][]>> chunks = new ArrayList<>();
    while (records.hasNext()) {
      List<byte[]> chunk = new ArrayList<>();
      for (long bytes = 0; bytes < CHUNK_BYTES && records.hasNext(); ) {
        chunk.add(records.next());
        bytes += chunk.get(chunk.size() - 1).length;
      }
      chunks.add(context.broadcast(chunk.toArray(byte[][]::new)));
    }
    int count = chunks.size();
    return context
        .parallelize(IntStream.range(0, count).boxed().toList(), Math.max(1, count))
        .flatMap(chunk -> Arrays.asList(chunks.get(chunk).value()).iterator());
  }

  /** What one partition holds. */
  private static final class Findings implements Serializable {
    private static final long serialVersionUID = 1L;

    final InferredType inferred = new InferredType();
    long rows;
    long bytes;
    long bad;
    long firstBad;
    String problem = "";
  }

  private Dataset<Row> table(JavaRDD<byte[]> records) {
    return table(records, settings.schemas.get(name));
  }

  /** Reads the records once for their types, and again for each query. */
  private Dataset<Row> table(JavaRDD<byte[]> records, @Nullable TopicSchema declared) {
    ZoneId zone = settings.zone;
    Findings all = new Findings();
    for (Findings part : JavaSerialized.collect(records, each -> examine(each, declared, zone))) {
      if (part.bad > 0 && !settings.badRecords.equals(BadRecords.SKIP)) {
        throw new BadInputException(
            location + ", row " + (all.rows + part.firstBad) + ": " + part.problem);
      }
      all.inferred.add(part.inferred);
      all.rows += part.rows;
      all.bytes += part.bytes;
      all.bad += part.bad;
    }
    if (all.bad > 0) {
      settings.notices.accept("bad rows of " + location + " set aside: " + all.bad);
    }
    if (all.rows == 0 && declared == null) {
      settings.notices.accept(location + " has no rows, and so no columns; --schema gives it some");
    }
    TopicSchema schema = declared == null ? TopicSchema.inferred(all.inferred) : declared;
    boolean skips = all.bad > 0;
    JavaRDD<InternalRow> rows = records.mapPartitions(part -> decode(part, schema, zone, skips));
    Dataset<Row> table = spark.internalCreateDataFrame(rows.rdd(), schema.columns(), false);
    return all.bytes < BROADCAST_BYTES ? functions.broadcast(table) : table;
  }

  private static Findings examine(
      Iterator<byte[]> records, @Nullable TopicSchema declared, ZoneId zone) {
    RecordDecoder check = declared == null ? null : decoder(declared, zone);
    Findings found = new Findings();
    while (records.hasNext()) {
      byte[] record = records.next();
      found.rows++;
      found.bytes += record.length;
      try {
        if (check == null) {
          found.inferred.observe(record, 0, record.length);
        } else {
          check.row(record);
        }
      } catch (DecodeException failure) {
        if (found.bad++ == 0) {
          found.firstBad = found.rows;
          found.problem = String.valueOf(failure.getMessage());
        }
      }
    }
    return found;
  }

  private static Iterator<InternalRow> decode(
      Iterator<byte[]> records, TopicSchema schema, ZoneId zone, boolean skips) {
    RecordDecoder decoder = decoder(schema, zone);
    Iterator<@Nullable InternalRow> rows =
        IteratorUtils.transformedIterator(
            records,
            record -> {
              try {
                return decoder.row(record);
              } catch (DecodeException e) {
                if (skips) {
                  return null;
                }
                throw e;
              }
            });
    return IteratorUtils.filteredIterator(rows, Objects::nonNull);
  }

  private static RecordDecoder decoder(TopicSchema schema, ZoneId zone) {
    return new RecordDecoder(schema, ColumnUsage.all(schema), zone, 1);
  }
}
