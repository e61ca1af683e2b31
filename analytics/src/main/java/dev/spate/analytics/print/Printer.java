package dev.spate.analytics.print;

import dev.spate.analytics.Destination;
import dev.spate.analytics.internal.catalyst.Plans;
import dev.spate.analytics.internal.streaming.GroupedResult;
import dev.spate.analytics.internal.streaming.Retractions;
import dev.spate.analytics.internal.text.CellText;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.commons.io.function.Uncheck;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;
import scala.collection.JavaConverters;

/**
 * Prints results. A followed aggregate is a live table in the table format, and in the others gives
 * the rows that changed. It serves one query at a time.
 */
public final class Printer implements Destination {
  /** A result that can have no more rows than this is fetched in one go. */
  private static final long FEW_ROWS = 100_000;

  private final Format format;
  private final Writer out;
  private final LiveTable live;
  private volatile Supplier<List<Row>> lastTable = List::of;

  /** For a file or a pipe, where a live table is printed again each time it changes. */
  public Printer(Format format, Writer out) {
    this(format, out, null);
  }

  /**
   * For an output that may be a terminal, where a live table is redrawn in place.
   *
   * @param screen the size of the terminal that {@code out} is, or null if it is none
   */
  public Printer(Format format, Writer out, @Nullable Supplier<ScreenSize> screen) {
    this.format = format;
    this.out = out;
    live = new LiveTable(out, screen);
  }

  /** The rows of the live table as it was last shown. */
  public List<Row> lastTable() {
    return lastTable.get();
  }

  /** Runs {@code message}, which writes lines to the same terminal, above a live table. */
  public void interject(Runnable message) {
    Uncheck.run(() -> live.interject(message));
  }

  @Override
  public void write(Dataset<Row> rows) {
    Uncheck.run(
        () -> print(rows, RowWriter.of(format, rows.schema(), cells(rows), out), all -> all, true));
  }

  @Override
  public boolean isRepeatable() {
    return true;
  }

  @Override
  public List<OutputMode> outputModes() {
    return format == Format.TABLE
        ? List.of(OutputMode.Append(), OutputMode.Complete(), OutputMode.Update())
        : List.of(OutputMode.Append(), OutputMode.Update(), OutputMode.Complete());
  }

  @Override
  public DataStreamWriter<Row> writer(Stream stream) {
    Dataset<Row> rows = stream.rows();
    if (format == Format.TABLE && stream.mode().equals(OutputMode.Complete())) {
      return writer(rows, (batch, id) -> show(batch, rows));
    }
    GroupedResult grouped =
        GroupedResult.of(rows, stream.mode()).filter(GroupedResult::canLoseRows).orElse(null);
    if (grouped == null) {
      RowWriter writer = RowWriter.of(format, rows.schema(), cells(rows), out);
      return writer(rows, (batch, id) -> print(batch, writer, all -> all, false));
    }
    StructType columns = rows.schema().add(GroupedResult.DELETED, DataTypes.BooleanType);
    RowWriter writer = RowWriter.of(format, columns, cells(rows), out);
    Retractions retractions = new Retractions(grouped, stream.mode());
    return writer(
        grouped.rows(),
        (batch, id) -> print(batch, writer, all -> retractions.apply(all, id), false));
  }

  private static DataStreamWriter<Row> writer(
      Dataset<Row> rows, VoidFunction2<Dataset<Row>, Long> eachBatch) {
    return rows.writeStream().foreachBatch(eachBatch);
  }

  @Override
  public void finish(StreamingQuery query) {
    Uncheck.run(live::finish);
  }

  private static void print(
      Dataset<Row> rows,
      RowWriter writer,
      UnaryOperator<Iterator<InternalRow>> changes,
      boolean evenIfEmpty) {
    Plans.execute(
        rows,
        plan -> {
          Option<Object> most = rows.queryExecution().optimizedPlan().maxRows();
          Iterator<InternalRow> all =
              changes.apply(
                  most.isDefined() && (Long) most.get() <= FEW_ROWS
                      ? Arrays.asList(plan.executeCollect()).iterator()
                      : JavaConverters.asJavaIterator(plan.executeToIterator()));
          if (all.hasNext() || evenIfEmpty) {
            Uncheck.run(() -> copy(all, writer));
          }
          return true;
        });
  }

  private static void copy(Iterator<InternalRow> rows, RowWriter writer) throws IOException {
    try {
      while (rows.hasNext()) {
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedIOException();
        }
        writer.write(rows.next());
      }
    } finally {
      writer.flush(); // A failure still leaves whole lines.
    }
  }

  private void show(Dataset<Row> batch, Dataset<Row> query) throws IOException {
    StructType schema = batch.schema();
    InternalRow[] rows = Plans.collectInOrder(batch, query);
    Function1<Object, Object> external = CatalystTypeConverters.createToScalaConverter(schema);
    lastTable = () -> Arrays.stream(rows).map(row -> (Row) external.apply(row)).toList();
    TextTable table = new TextTable(schema, cells(batch));
    Arrays.stream(rows).forEach(table::add);
    live.show(table.takeLines());
  }

  private static CellText cells(Dataset<Row> rows) {
    return new CellText(Plans.zone(rows));
  }
}
