package dev.spate.jdbc.write;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes one table with standard SQL: in batches while its rows are new, and once a key has come
 * twice, a row at a time. MariaDB's own upsert would also replace a row that only shares an email.
 */
final class JdbcWriter implements SqlDialect.Writer {
  private final Connection connection;
  private final TableMapping mapping;
  private final Map<String, PreparedStatement> statements = new HashMap<>();
  private final Map<BitSet, PreparedStatement> inserts = new HashMap<>();
  private @Nullable PreparedStatement batch;
  private boolean expectsRepeats;

  JdbcWriter(Connection connection, TableMapping mapping) {
    this.connection = connection;
    this.mapping = mapping;
    // A unique index lets a null come twice.
    expectsRepeats =
        IntStream.of(mapping.keyCells).anyMatch(cell -> mapping.columns.get(cell).nullable());
  }

  @Override
  public void write(RowBuffer rows, int from, int to) throws SQLException {
    if (!expectsRepeats && mapping.keyCells.length > 0) {
      Savepoint start = connection.setSavepoint();
      try {
        apply(rows, from, to);
        return;
      } catch (SQLException e) {
        if (!SqlDialect.hasState(e, "23")) {
          throw e;
        }
        connection.rollback(start);
        expectsRepeats = true;
      }
    }
    apply(rows, from, to);
  }

  private void apply(RowBuffer rows, int from, int to) throws SQLException {
    for (int row = from; row < to; row++) {
      if (rows.isTombstone(row)) {
        byKey(rows, row, "DELETE FROM " + mapping.table.sql()).executeUpdate();
      } else if (!expectsRepeats || !update(rows, row)) {
        insert(rows, row);
      }
    }
    flush();
  }

  /** False if no row has the key. A driver may count only the rows that change, so 0 is checked. */
  private boolean update(RowBuffer rows, int row) throws SQLException {
    int[] given =
        mapping.cells().filter(cell -> !rows.isAbsent(row, cell) && !mapping.isKey(cell)).toArray();
    String sql =
        IntStream.of(given)
            .mapToObj(cell -> mapping.columns.get(cell).sql() + " = ?")
            .collect(joining(", ", "UPDATE " + mapping.table.sql() + " SET ", ""));
    return (given.length > 0 && byKey(rows, row, sql, given).executeUpdate() > 0)
        || byKey(rows, row, "SELECT 1 FROM " + mapping.table.sql()).executeQuery().next();
  }

  private PreparedStatement byKey(RowBuffer rows, int row, String start, int... given)
      throws SQLException {
    flush();
    int[] key = IntStream.of(mapping.keyCells).filter(cell -> !rows.isNull(row, cell)).toArray();
    String sql =
        IntStream.of(mapping.keyCells)
            .mapToObj(
                cell ->
                    mapping.columns.get(cell).sql()
                        + (rows.isNull(row, cell) ? " IS NULL" : " = ?"))
            .collect(joining(" AND ", start + " WHERE ", ""));
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    bind(statement, rows, row, IntStream.concat(IntStream.of(given), IntStream.of(key)).toArray());
    return statement;
  }

  private void insert(RowBuffer rows, int row) throws SQLException {
    BitSet given = new BitSet();
    for (int cell = 0; cell < mapping.columns.size(); cell++) {
      given.set(cell, !rows.isAbsent(row, cell) || mapping.columns.get(cell).fallback() == null);
    }
    PreparedStatement statement = inserts.get(given);
    if (statement == null) {
      String marks = given.stream().mapToObj(cell -> "?").collect(joining(", "));
      statement =
          connection.prepareStatement(
              "INSERT INTO %s (%s) VALUES (%s)"
                  .formatted(mapping.table.sql(), mapping.columnList(given.stream()), marks));
      inserts.put(given, statement);
    }
    if (!statement.equals(batch)) {
      flush();
    }
    bind(statement, rows, row, given.stream().toArray());
    statement.addBatch();
    batch = statement;
  }

  private void flush() throws SQLException {
    PreparedStatement statement = batch;
    batch = null;
    if (statement != null) {
      try {
        statement.executeBatch();
      } finally {
        statement.clearBatch();
      }
    }
  }

  private void bind(PreparedStatement statement, RowBuffer rows, int row, int[] given)
      throws SQLException {
    for (int i = 0; i < given.length; i++) {
      String text = rows.text(row, given[i]);
      TargetColumn column = mapping.columns.get(given[i]);
      try {
        statement.setObject(i + 1, text == null ? null : value(text, column.family()));
      } catch (IllegalArgumentException | ArithmeticException e) {
        throw mapping.refusal(
            "'%s' is %s, and cannot hold %s".formatted(column.name(), column.type(), text));
      }
    }
  }

  private static Object value(String text, TargetColumn.Family family) {
    return switch (family) {
      case BOOLEAN ->
          text.equals("true") || text.equals("false")
              ? (Object) text.equals("true")
              : new BigDecimal(text);
      case INTEGER -> new BigDecimal(new BigDecimal(text).toBigIntegerExact());
      case NUMBER -> new BigDecimal(text);
      case DATE -> time(text) instanceof LocalDateTime time ? time.toLocalDate() : text;
      case TIMESTAMP -> time(text);
      case BYTES -> HexFormat.of().parseHex(text, 2, text.length());
      default -> text;
    };
  }

  /** A time with a zone, in UTC. Any other text is for the database to read. */
  private static Object time(String text) {
    try {
      return text.indexOf('T') < 0
          ? text
          : OffsetDateTime.parse(text).withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
    } catch (DateTimeParseException e) {
      return text;
    }
  }
}
