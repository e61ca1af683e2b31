package dev.spate.jdbc.write;

import static dev.spate.jdbc.write.SqlDialect.hasState;

import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Arrays;

/**
 * Writes one table of PostgreSQL the fast way first: by COPY, with its foreign keys checked at
 * once. A failure that a slower way avoids is undone, and leaves no trace.
 */
final class PostgresWriter implements SqlDialect.Writer {
  private final SqlDialect dialect;
  private final TableMapping mapping;
  private final PostgresForeignKeys foreignKeys;
  private final PostgresCopy copy;
  private final PostgresMerge merge;
  private final int[] withSequence;

  /** By cell, the greatest number written since the sequences were last moved. */
  private final long[] greatest;

  private boolean copies;

  PostgresWriter(SqlDialect dialect, TableMapping mapping, PostgresForeignKeys foreignKeys)
      throws SQLException {
    this.dialect = dialect;
    this.mapping = mapping;
    this.foreignKeys = foreignKeys;
    copy = new PostgresCopy(dialect.connection, mapping);
    merge = new PostgresMerge(dialect, mapping);
    withSequence =
        mapping.cells().filter(cell -> mapping.columns.get(cell).sequence() != null).toArray();
    greatest = new long[mapping.columns.size()];
    Arrays.fill(greatest, Long.MIN_VALUE);
    String sql = "SELECT row_security_active(?::regclass)";
    boolean refusesCopy = dialect.query(sql, row -> row.getBoolean(1), mapping.table.sql()).get(0);
    copies =
        !refusesCopy
            && (mapping.keyCells.length == 0 || (mapping.hasUniqueKey() && !mapping.deletes()));
  }

  @Override
  public void write(RowBuffer rows, int from, int to) throws SQLException {
    for (int cell : withSequence) {
      for (int row = from; row < to; row++) {
        greatest[cell] = Math.max(greatest[cell], wholeNumber(rows, row, cell));
      }
    }
    while (mayMeetKeyAgain() || foreignKeys.canDefer(mapping.table)) {
      Savepoint start = dialect.connection.setSavepoint();
      try {
        send(rows, from, to);
        finish();
        dialect.connection.releaseSavepoint(start);
        return;
      } catch (SQLException e) {
        if (hasState(e, "23503") && foreignKeys.canDefer(mapping.table)) {
          dialect.connection.rollback(start);
          awaitParent(e);
        } else if (hasState(e, "23") && mayMeetKeyAgain()) {
          dialect.connection.rollback(start);
          copies = false;
        } else {
          throw e;
        }
      }
    }
    send(rows, from, to);
  }

  /** COPY fails at a key that comes again, where MERGE would update. */
  private boolean mayMeetKeyAgain() {
    return copies && mapping.keyCells.length > 0;
  }

  private void awaitParent(SQLException violation) throws SQLException {
    try {
      foreignKeys.defer();
    } catch (SQLException e) {
      throw new SQLException(
          "%s Its parent may come later, but spate cannot defer the foreign keys: %s"
              .formatted(dialect.database.reason(violation), dialect.database.reason(e)),
          violation.getSQLState(),
          e);
    }
  }

  private void send(RowBuffer rows, int from, int to) throws SQLException {
    merge.write(rows, copies ? copy.write(rows, from, to) : from, to);
  }

  @Override
  public void finish() throws SQLException {
    copy.finish();
  }

  /** The least long if the cell is no whole number. */
  private static long wholeNumber(RowBuffer rows, int row, int cell) {
    String text = rows.text(row, cell);
    try {
      return text == null ? Long.MIN_VALUE : Long.parseLong(text);
    } catch (NumberFormatException forTheDatabaseToRefuse) {
      return Long.MIN_VALUE;
    }
  }

  /** Moves each sequence past what was written, and never back. */
  void moveSequences() throws SQLException {
    for (int cell : withSequence) {
      String sequence = String.valueOf(mapping.columns.get(cell).sequence());
      if (greatest[cell] != Long.MIN_VALUE) {
        String sql =
            ("SELECT setval(seqrelid, least(?, seqmax)) FROM pg_sequence, " + sequence)
                + " WHERE seqrelid = ?::regclass AND seqincrement > 0 AND ? >= last_value";
        dialect.query(sql, row -> true, greatest[cell], sequence, greatest[cell]);
        greatest[cell] = Long.MIN_VALUE;
      }
    }
  }
}
