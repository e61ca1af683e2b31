package dev.spate.jdbc.write;

import static java.util.Objects.requireNonNull;

import dev.spate.generator.EventBatch;
import dev.spate.generator.internal.text.JsonText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Rows that wait to be written. They go in groups, and within a group a table at a time, parents
 * first. A parent's tombstone begins a group, since what came before may have removed its children.
 */
public final class PendingRows {
  private static final int FULL_BYTES = 2 << 20;

  private record Table(int position, RowBuffer rows, RecordReader reader, boolean isParent) {}

  private final List<Table> tables = new ArrayList<>();
  private final Map<String, Table> byTopic = new HashMap<>();

  /** For each group, the row of each table at which it begins. */
  private final List<int[]> groups = new ArrayList<>();

  private int rowsInGroup;
  private int bytes;

  PendingRows(List<TableMapping> mappings) {
    for (TableMapping mapping : mappings) {
      RowBuffer rows = new RowBuffer(mapping.columns.size());
      boolean isParent = mappings.stream().anyMatch(other -> other.table.isChildOf(mapping.table));
      Table table = new Table(tables.size(), rows, new RecordReader(mapping, rows), isParent);
      tables.add(table);
      byTopic.put(mapping.topic.name(), table);
    }
    beginGroup();
  }

  void add(EventBatch batch, int record) {
    Table table = requireNonNull(byTopic.get(batch.topic(record).name()));
    endRow(table, table.reader.read(batch, record));
  }

  /** Adds a row of a query's result, as a JSON map. One that is deleted needs only its key. */
  public void addResult(byte[] json, boolean isDeleted) {
    JsonText.forEachField(json, tables.get(0).reader);
    endRow(tables.get(0), isDeleted);
  }

  private void endRow(Table table, boolean isTombstone) {
    if (isTombstone && table.isParent) {
      int ownRows = table.rows.size() - groups.get(groups.size() - 1)[table.position];
      if (rowsInGroup > ownRows) {
        beginGroup();
      }
    }
    bytes += table.rows.endRow(isTombstone);
    rowsInGroup++;
  }

  private void beginGroup() {
    groups.add(tables.stream().mapToInt(table -> table.rows.size()).toArray());
    rowsInGroup = 0;
  }

  public boolean isFull() {
    return bytes >= FULL_BYTES;
  }

  /** Takes a range of the rows of the table that has that position. */
  interface Receiver {
    void write(int table, RowBuffer rows, int from, int to);
  }

  /** Gives all rows in the order in which to write them, and clears them. */
  void drainTo(Receiver receiver) {
    beginGroup();
    for (int group = 1; group < groups.size(); group++) {
      for (Table table : tables) {
        int from = groups.get(group - 1)[table.position];
        int to = groups.get(group)[table.position];
        if (from < to) {
          receiver.write(table.position, table.rows, from, to);
        }
      }
    }
    tables.forEach(table -> table.rows.clear());
    groups.clear();
    beginGroup();
    bytes = 0;
  }
}
