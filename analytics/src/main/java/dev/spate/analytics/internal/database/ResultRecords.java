package dev.spate.analytics.internal.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spate.analytics.StoppedException;
import dev.spate.analytics.internal.catalyst.Plans;
import dev.spate.analytics.internal.streaming.GroupedResult;
import dev.spate.analytics.internal.text.CellText;
import dev.spate.generator.BadInputException;
import dev.spate.generator.Column;
import dev.spate.generator.ColumnType;
import dev.spate.generator.ColumnType.Simple;
import dev.spate.generator.Topic;
import dev.spate.generator.TopicKey;
import dev.spate.jdbc.write.PendingRows;
import dev.spate.jdbc.write.TableLoad;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.FractionalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Turns the rows of a result into the records of a table, keyed by the result's grouping columns.
 */
final class ResultRecords {
  /** What to run. Its rows may have more columns than the result, after the result's own. */
  final Dataset<Row> query;

  private final StructField[] fields;
  private final CellText cells;
  private final List<Integer> all;
  private final List<Integer> key;
  private final boolean updatesGroups;
  private final boolean marksDeleted;
  private final boolean keysMayRepeat;
  private final boolean wholeResults;

  /** A one-off query is in append mode. */
  ResultRecords(Dataset<Row> result, OutputMode mode) {
    fields = result.schema().fields();
    cells = new CellText(Plans.zone(result));
    all = IntStream.range(0, fields.length).boxed().toList();
    updatesGroups =
        mode.equals(OutputMode.Update())
            && Plans.all(result.queryExecution().analyzed(), Aggregate.class).stream()
                .anyMatch(Aggregate::isStreaming);
    wholeResults = mode.equals(OutputMode.Complete());
    GroupedResult grouped = GroupedResult.of(result, mode).orElse(null);
    marksDeleted = updatesGroups && grouped != null;
    query = updatesGroups && grouped != null ? grouped.rows() : result;
    keysMayRepeat = grouped != null && grouped.joined();
    key = key(result, grouped);
  }

  private List<Integer> key(Dataset<Row> result, @Nullable GroupedResult grouped) {
    GroupingColumns groups = grouped == null ? null : GroupingColumns.of(result);
    List<Integer> chosen =
        all.stream().filter(i -> fields[i].name().equalsIgnoreCase("_key")).toList();
    if (groups != null
        && groups.isWhole()
        && (!keysMayRepeat || (updatesGroups && chosen.isEmpty()))) {
      return groups.positions();
    } else if (updatesGroups && chosen.isEmpty()) {
      throw new BadInputException(
          "the rows of this result change, so the table needs a key; select each column that the query groups by, or a _key that tells the rows apart");
    }
    return updatesGroups ? chosen : List.of();
  }

  /** The table as a topic, which is what a {@link TableLoad} takes. */
  Topic topic(String table) {
    TopicKey keyed =
        key.isEmpty() ? null : new TopicKey(columns(key), TopicKey.Form.MAP, true, updatesGroups);
    return new Topic(table, 1, columns(all), null, null, keyed);
  }

  private List<Column> columns(List<Integer> positions) {
    return positions.stream()
        .map(i -> new Column(fields[i].name(), type(fields[i].dataType()), fields[i].nullable()))
        .toList();
  }

  private static ColumnType type(DataType type) {
    if (type instanceof BooleanType) {
      return Simple.BOOLEAN;
    } else if (type instanceof IntegralType) {
      return Simple.INTEGER;
    } else if (type instanceof DecimalType decimal) {
      return new ColumnType.Decimal(decimal.precision(), decimal.scale());
    } else if (type instanceof FractionalType) {
      return Simple.FRACTION;
    } else if (type instanceof DateType) {
      return Simple.DATE;
    } else if (type instanceof TimestampType || type instanceof TimestampNTZType) {
      return Simple.TIMESTAMP;
    } else if (type instanceof ArrayType array && !(array.elementType() instanceof BinaryType)) {
      return new ColumnType.ListOf(type(array.elementType()));
    }
    boolean isNested =
        type instanceof ArrayType || type instanceof MapType || type instanceof StructType;
    return isNested ? new ColumnType.MapOf(Simple.ANY) : Simple.TEXT;
  }

  /** Writes one result, or one micro-batch, and returns how many rows it inserted or updated. */
  long write(Iterator<InternalRow> rows, TableLoad load) {
    // With no GROUP BY, an aggregate's one row replaces the last.
    if (wholeResults || (updatesGroups && key.isEmpty() && rows.hasNext())) {
      load.deleteAll();
    }
    PendingRows pending = load.newBuffer();
    Set<String> keys = new HashSet<>();
    long written = 0;
    while (rows.hasNext()) {
      if (Thread.currentThread().isInterrupted()) {
        throw new StoppedException(null);
      }
      InternalRow row = rows.next();
      boolean isDeleted = marksDeleted && row.getBoolean(fields.length);
      if (keysMayRepeat && !key.isEmpty() && !keys.add(json(row, key))) {
        throw new BadInputException(
            "the join makes several rows of one group, and each would replace the last; select a _key that tells them apart");
      }
      if (!isDeleted || !key.isEmpty()) {
        pending.addResult(json(row, isDeleted ? key : all).getBytes(UTF_8), isDeleted);
      }
      written += isDeleted ? 0 : 1;
      if (pending.isFull()) {
        load.write(pending);
      }
    }
    load.write(pending);
    return written;
  }

  private String json(InternalRow row, List<Integer> positions) {
    GenericInternalRow values = new GenericInternalRow(positions.size());
    StructField[] named = new StructField[positions.size()];
    for (int i = 0; i < named.length; i++) {
      named[i] = fields[positions.get(i)];
      Object value = CellText.value(row, positions.get(i), named[i].dataType());
      values.update(
          i,
          value instanceof byte[]
              ? UTF8String.fromString("\\x" + cells.text(value, named[i].dataType()))
              : value);
    }
    return cells.json(values, new StructType(named));
  }
}
