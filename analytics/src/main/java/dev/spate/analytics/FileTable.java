package dev.spate.analytics;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.RawSerializer;
import dev.spate.analytics.json.Misfit;
import dev.spate.analytics.json.RecordDecoder;
import dev.spate.analytics.json.Shape;
import dev.spate.analytics.json.TopicSchema;
import dev.spate.analytics.json.Usage;
import dev.spate.analytics.source.BadRecords;
import dev.spate.analytics.store.StoredTables;
import dev.spate.generator.BadInputException;
import dev.spate.generator.Event;
import dev.spate.generator.SpateException;
import dev.spate.generator.Template;
import dev.spate.generator.Topic;
import dev.spate.generator.table.Numeral;
import dev.spate.generator.table.TableReader;
import dev.spate.generator.text.Names;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;

/**
 * A file as a table. All but Parquet is first copied as JSON Lines, so that its types are inferred
 * and its values decoded just as a topic's are.
 */
record FileTable(SparkSession spark, SqlSettings settings, String name) {
  private static final int TEXT_SAMPLE = 100;
  private static final long BROADCAST_BYTES = 10 << 20;
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .registerModule(new SimpleModule().addSerializer(new RawSerializer<>(Numeral.class)));

  Dataset<Row> load(String location) {
    if (StoredTables.takes(location)) {
      return StoredTables.read(location, spark);
    }
    if (location.matches("(?i).*\\.ya?ml")) {
      return events(Template.load(Path.of(location)), location);
    }
    try (Stream<Map<String, Object>> rows = TableReader.rows(Path.of(location))) {
      return of(rows.map(FileTable::json), location);
    }
  }

  private Dataset<Row> events(Template template, String location) {
    List<String> names = template.topics().stream().map(Topic::name).toList();
    String topic = names.size() == 1 ? names.get(0) : name;
    if (!names.contains(topic)) {
      throw new BadInputException(
          location
              + " has several topics, so the table needs the name of one"
              + Names.hint(name, names));
    }
    settings.notices.accept(
        "table '"
            + name
            + "' is made from the first "
            + settings.tableEvents
            + " events of "
            + location);
    Supplier<Stream<String>> values =
        () ->
            template
                .run()
                .count(settings.tableEvents)
                .events()
                .filter(event -> event.topic().equals(topic))
                .map(Event::value)
                .filter(Objects::nonNull);
    boolean isText = values.get().limit(TEXT_SAMPLE).noneMatch(value -> value.startsWith("{\""));
    return of(
        values.get().map(value -> isText ? json(Map.of("value", value)) : value.getBytes(UTF_8)),
        location);
  }

  private static byte[] json(Map<String, Object> row) {
    try {
      return JSON.writeValueAsBytes(row);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  private Dataset<Row> of(Stream<byte[]> records, String location) {
    File copy = SharedContext.scratch("table");
    TopicSchema schema;
    try (OutputStream out = new BufferedOutputStream(new FileOutputStream(copy))) {
      schema = copy(records.iterator(), location, out);
    } catch (IOException e) {
      throw new SpateException("cannot copy " + location + ": " + e.getMessage(), e);
    }
    ZoneId zone = settings.zone;
    JavaRDD<InternalRow> rows =
        new JavaSparkContext(spark.sparkContext())
            .textFile(copy.toURI().toString())
            .mapPartitions(lines -> decode(lines, schema, zone));
    Dataset<Row> table = spark.internalCreateDataFrame(rows.rdd(), schema.columns(), false);
    return copy.length() < BROADCAST_BYTES ? functions.broadcast(table) : table;
  }

  private TopicSchema copy(Iterator<byte[]> records, String location, OutputStream out)
      throws IOException {
    TopicSchema declared = settings.schemas.get(name);
    RecordDecoder check = declared == null ? null : decoder(declared, settings.zone);
    Shape shape = new Shape();
    long skipped = 0;
    for (long row = 1; records.hasNext(); row++) {
      byte[] record = records.next();
      try {
        if (check == null) {
          shape.observe(record, 0, record.length);
        } else {
          check.row(record);
        }
      } catch (Misfit misfit) {
        if (!settings.badRecords.equals(BadRecords.SKIP)) {
          throw new BadInputException(
              location + ", row " + row + ": " + misfit.getMessage(), misfit);
        }
        skipped++;
        continue;
      }
      for (int i = 0; i < record.length; i++) { // In sound JSON these stand only between tokens.
        record[i] = record[i] == '\n' || record[i] == '\r' ? (byte) ' ' : record[i];
      }
      out.write(record);
      out.write('\n');
    }
    if (skipped > 0) {
      settings.notices.accept("bad rows of " + location + " set aside: " + skipped);
    }
    return declared == null ? TopicSchema.inferred(shape) : declared;
  }

  private static Iterator<InternalRow> decode(
      Iterator<String> lines, TopicSchema schema, ZoneId zone) {
    RecordDecoder decoder = decoder(schema, zone);
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return lines.hasNext();
      }

      @Override
      public InternalRow next() {
        return decoder.row(lines.next().getBytes(UTF_8));
      }
    };
  }

  private static RecordDecoder decoder(TopicSchema schema, ZoneId zone) {
    return new RecordDecoder(schema, Usage.all(schema), zone, 1);
  }
}
