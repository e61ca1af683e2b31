package dev.spate.analytics.store;

import dev.spate.generator.BadInputException;
import dev.spate.generator.SpateException;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.iceberg.util.SnapshotUtil;
import org.apache.spark.sql.DataFrameWriterV2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.functions;
import scala.Option;

/** An Iceberg table of the session's {@link Warehouse}. A commit is a snapshot, with its stamp. */
public final class IcebergStore implements Store {
  private static final String VERSION = "spate.version";
  private static final String CHECKPOINT_ID = "spate.checkpoint-id";
  private static final String CHECKPOINT = "spate.checkpoint";
  private static final String BATCH = "spate.batch";
  private static final int BATCHES_BETWEEN_EXPIRIES = 100;

  private final String sqlName;
  private final Folder folder;

  private IcebergStore(String table, SparkSession spark) {
    sqlName = Warehouse.sqlName(table);
    folder = Warehouse.folder(table, spark);
  }

  /** The table of a name such as {@code db.events}. It need not exist. */
  public static Store of(String table, SparkSession spark) {
    return new IcebergStore(table, spark);
  }

  static Dataset<Row> read(Folder folder, SparkSession spark) {
    SparkTable table = new SparkTable(load(folder), /* refreshEagerly= */ true);
    return Dataset.ofRows(
        spark, DataSourceV2Relation.create(table, Option.empty(), Option.empty()));
  }

  @Override
  public Folder folder() {
    return folder;
  }

  @Override
  public boolean replacesAtomically() {
    return true;
  }

  /** Looks beneath the snapshots that others have made since, as by compacting the table. */
  @Override
  public Optional<Stamp> stamp() {
    return table().flatMap(IcebergStore::stamp);
  }

  private static Optional<Stamp> stamp(Table table) {
    for (Snapshot snapshot : SnapshotUtil.currentAncestors(table)) {
      Map<String, String> summary = snapshot.summary();
      if (summary != null && summary.containsKey(VERSION)) {
        return Optional.of(
            new Stamp(
                summary.getOrDefault(CHECKPOINT_ID, ""),
                summary.getOrDefault(CHECKPOINT, ""),
                Long.parseLong(summary.getOrDefault(BATCH, "0"))));
      }
    }
    return Optional.empty();
  }

  @Override
  public boolean holdsData() {
    return table().map(Table::currentSnapshot).isPresent() || foreignData().isPresent();
  }

  @Override
  public Optional<String> foreignData() {
    Optional<Table> table = table();
    if (table.isPresent()) {
      return table
          .filter(found -> found.currentSnapshot() != null && stamp(found).isEmpty())
          .map(found -> "a table");
    }
    // A first commit that was cut short leaves these two.
    return folder.visibleNames().stream()
        .filter(name -> !name.equals("data") && !name.equals("metadata"))
        .findFirst()
        .map(name -> "'" + name + "'");
  }

  @Override
  public void recover() {} // Iceberg's readers see only the files that a snapshot lists.

  @Override
  public long replace(Dataset<Row> rows, Stamp stamp) {
    Optional<Table> table = table();
    // An empty table is one that the user made for us, perhaps to partition it.
    if (table.isPresent() && (stamp.batch() > 0 || table.get().currentSnapshot() == null)) {
      return commit(rows, stamp, writer -> writer.overwrite(functions.lit(true)));
    }
    return commit(
        rows,
        stamp,
        writer ->
            writer
                .using("iceberg")
                .tableProperty(TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, "true")
                .tableProperty(TableProperties.MIN_SNAPSHOTS_TO_KEEP, "100")
                .tableProperty(TableProperties.MAX_SNAPSHOT_AGE_MS, "3600000")
                .createOrReplace());
  }

  @Override
  public long append(Dataset<Row> rows, Stamp stamp) {
    return commit(rows, stamp, DataFrameWriterV2::append);
  }

  private interface Change {
    void make(DataFrameWriterV2<Row> writer) throws NoSuchTableException;
  }

  private long commit(Dataset<Row> rows, Stamp stamp, Change change) {
    // The writer would analyse the parsed query again, when its names no longer mean topics.
    DataFrameWriterV2<Row> writer =
        Dataset.ofRows(rows.sparkSession(), rows.queryExecution().analyzed()).writeTo(sqlName);
    Map.of(
            VERSION, "1",
            CHECKPOINT_ID, stamp.checkpointId(),
            CHECKPOINT, stamp.checkpoint(),
            BATCH, Long.toString(stamp.batch()))
        .forEach((key, value) -> writer.option("snapshot-property." + key, value));
    try {
      change.make(writer);
    } catch (NoSuchTableException e) {
      throw new SpateException(this + " was deleted while it was written", e);
    }
    Table table = load(folder);
    // Each commit writes the whole list of snapshots again, so that must not grow for ever.
    if (stamp.batch() > 0 && stamp.batch() % BATCHES_BETWEEN_EXPIRIES == 0) {
      table.expireSnapshots().commit();
    }
    return Long.parseLong(
        table.currentSnapshot().summary().getOrDefault(SnapshotSummary.ADDED_RECORDS_PROP, "0"));
  }

  private Optional<Table> table() {
    if (!Warehouse.isTable(folder)) {
      return Optional.empty();
    }
    Table table = load(folder);
    // Its paths are absolute, so a copy would add and delete files in the original's directory.
    if (!folder.isAt(table.location())) {
      throw new BadInputException(
          this + " was made at " + table.location() + ", and an Iceberg table cannot be moved");
    }
    return Optional.of(table);
  }

  private static Table load(Folder folder) {
    return new HadoopTables(folder.hadoop()).load(folder.uri());
  }

  @Override
  public String toString() {
    return "iceberg:" + folder;
  }
}
