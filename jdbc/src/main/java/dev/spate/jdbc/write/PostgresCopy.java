package dev.spate.jdbc.write;

import dev.spate.generator.internal.text.Bytes;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/**
 * Sends new rows of one table by COPY. The statement stays open from batch to batch, because ending
 * each left the server idle for a tenth of the time (spate bench database).
 */
final class PostgresCopy {
  /** Small enough that the server reads one piece while the next is made. */
  private static final int PIECE_BYTES = 32 << 10;

  /** A row that the server refuses shows only when the statement ends. */
  private static final int STATEMENT_BYTES = 32 << 20;

  private final Connection connection;
  private final TableMapping mapping;
  private final int[] withDefault;
  private final Bytes piece = new Bytes();
  private @Nullable CopyIn open;
  private long sent;

  PostgresCopy(Connection connection, TableMapping mapping) {
    this.connection = connection;
    this.mapping = mapping;
    withDefault =
        mapping.cells().filter(cell -> mapping.columns.get(cell).fallback() != null).toArray();
  }

  /** Sends up to the first row that COPY cannot express, and returns its position. */
  int write(RowBuffer rows, int from, int to) throws SQLException {
    int row = from;
    for (; row < to && canExpress(rows, row); row++) {
      rows.appendLine(row, piece);
      if (piece.size() >= PIECE_BYTES) {
        sendPiece();
      }
    }
    if (row < to || sent >= STATEMENT_BYTES) {
      finish();
    }
    return row;
  }

  private boolean canExpress(RowBuffer rows, int row) {
    boolean isPlain = !rows.isTombstone(row);
    for (int cell : withDefault) {
      isPlain &= !rows.isAbsent(row, cell);
    }
    for (int cell : mapping.keyCells) {
      isPlain &= !rows.isNull(row, cell);
    }
    return isPlain;
  }

  private void sendPiece() throws SQLException {
    if (open == null) {
      String columns = mapping.columnList(mapping.cells());
      String sql = "COPY " + mapping.table.sql() + " (" + columns + ") FROM STDIN";
      open = connection.unwrap(PGConnection.class).getCopyAPI().copyIn(sql);
    }
    open.writeToCopy(piece.array(), 0, piece.size());
    sent += piece.size();
    piece.size(0);
  }

  /** Ends the statement, if there is one. */
  void finish() throws SQLException {
    if (piece.size() > 0) {
      sendPiece();
    }
    CopyIn ending = open;
    open = null;
    sent = 0;
    if (ending != null) {
      ending.endCopy();
    }
  }
}
