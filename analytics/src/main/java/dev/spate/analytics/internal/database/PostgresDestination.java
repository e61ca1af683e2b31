package dev.spate.analytics.internal.database;

import com.google.auto.service.AutoService;
import dev.spate.analytics.SqlSession;
import dev.spate.analytics.internal.catalyst.Plans;
import dev.spate.analytics.internal.sink.Checkpoint;
import dev.spate.analytics.internal.sink.CommitStamp;
import dev.spate.analytics.internal.sink.DestinationProvider;
import dev.spate.analytics.internal.sink.DestinationProvider.Flag;
import dev.spate.analytics.internal.sink.ResumableDestination;
import dev.spate.generator.BadInputException;
import dev.spate.generator.SpateException;
import dev.spate.jdbc.Database;
import dev.spate.jdbc.write.OldRows;
import dev.spate.jdbc.write.TableLoad;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.OutputMode;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a result in a table of PostgreSQL. The driver writes each micro-batch in one transaction
 * with its stamp, so one that Spark runs again is written only once.
 */
public final class PostgresDestination extends ResumableDestination {
  /** For {@code postgres://HOST/DB#TABLE}. */
  @AutoService(DestinationProvider.class)
  public static final class Provider extends DestinationProvider {
    public Provider() {
      super("postgres://HOST/DB#TABLE", Duration.ZERO, Flag.OVERWRITE);
    }

    @Override
    public void check(String name) {
      var unused = Database.at("postgres:" + name).requireTable();
    }

    @Override
    public ResumableDestination open(SqlSession session, String name, Set<Flag> given) {
      return new PostgresDestination(
          session, Database.at("postgres:" + name), given.contains(Flag.OVERWRITE));
    }
  }

  private final Database database;
  private final String table;
  private final boolean overwrite;

  /** Open from the first commit of this run. */
  private volatile @Nullable TableLoad current;

  private PostgresDestination(SqlSession session, Database database, boolean overwrite) {
    super(session, database + "#" + database.requireTable());
    this.database = database;
    this.table = database.requireTable();
    this.overwrite = overwrite;
  }

  @Override
  public void requireWritable() {
    try (TableLoad load = new TableLoad(database)) {
      requireWritable(load, lastCommit(load));
    }
  }

  private void requireWritable(TableLoad load, Optional<CommitStamp> last) {
    if (!overwrite && last.isPresent()) {
      throw new BadInputException(
          (name + " was written with another checkpoint, then at " + last.get().checkpoint())
              + "; go on with that one, or add --overwrite to start afresh");
    } else if (!overwrite && load.holdsRows(table)) {
      throw new BadInputException(name + " already holds rows; add --overwrite to replace them");
    }
  }

  @Override
  protected boolean continues(Checkpoint checkpoint) {
    try (TableLoad load = new TableLoad(database)) {
      Optional<CommitStamp> last = lastCommit(load);
      if (last.filter(checkpoint::made).isPresent()) {
        checkpoint.requireInStepWith(last.get().batch(), name);
        return true;
      }
      if (checkpoint.hasCommittedTo(name)) {
        throw checkpoint.refusal("its output " + name + " has been dropped or replaced");
      }
      requireWritable(load, last);
      return false;
    }
  }

  /** It stays the last until the transaction ends. */
  private Optional<CommitStamp> lastCommit(TableLoad load) {
    try {
      StampTable stamps = new StampTable(load.connection());
      stamps.lock(table);
      Optional<String> found = load.find(table);
      return found.isEmpty() ? Optional.empty() : stamps.read(found.get());
    } catch (SQLException e) {
      throw database.failure("read spate_checkpoints", e);
    }
  }

  @Override
  public List<OutputMode> outputModes() {
    return List.of(OutputMode.Update(), OutputMode.Append(), OutputMode.Complete());
  }

  @Override
  protected void writeAll(Dataset<Row> rows) {
    requireDistinctNames(rows.schema());
    commit(rows, new ResultRecords(rows, OutputMode.Append()), CommitStamp.NO_CHECKPOINT);
  }

  @Override
  protected DataStreamWriter<Row> writer(Stream stream, CommitStamp run) {
    requireDistinctNames(stream.rows().schema());
    ResultRecords records = new ResultRecords(stream.rows(), stream.mode());
    try (TableLoad trial = new TableLoad(database)) { // The first micro-batch may be hours away.
      trial.openResult(records.topic(table), OldRows.KEEP);
    }
    VoidFunction2<Dataset<Row>, Long> each = (rows, batch) -> commit(rows, records, run.at(batch));
    return records.query.writeStream().foreachBatch(each);
  }

  private void commit(Dataset<Row> rows, ResultRecords records, CommitStamp stamp) {
    TableLoad open = current;
    TableLoad load = open == null ? new TableLoad(database) : open;
    current = load;
    Optional<CommitStamp> last = lastCommit(load);
    Optional<CommitStamp> ours =
        last.filter(other -> other.checkpointId().equals(stamp.checkpointId()));
    if (ours.isEmpty() && stamp.batch() > 0 && (stamp.hasCheckpoint() || last.isPresent())) {
      throw new SpateException(name + " has been dropped, or replaced by another run");
    }
    if (open == null) {
      if (ours.isEmpty()) {
        requireWritable(load, last); // Again, since another run may have come and gone.
      }
      load.openResult(
          records.topic(table), ours.isEmpty() && overwrite ? OldRows.REMOVE : OldRows.KEEP);
    }
    long[] written = {0};
    if (ours.isPresent() && ours.get().batch() >= stamp.batch()) {
      replay(rows);
    } else {
      Plans.forRows(rows, each -> written[0] = records.write(each, load));
      try {
        new StampTable(load.connection()).write(load.find(table).orElseThrow(), stamp);
      } catch (SQLException e) {
        throw database.failure("write spate_checkpoints", e);
      }
    }
    load.commit();
    rowsWritten.addAndGet(written[0]);
  }

  @Override
  protected void release() {
    try (TableLoad unused = current) {
      current = null;
    }
  }
}
