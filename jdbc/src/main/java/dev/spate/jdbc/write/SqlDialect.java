package dev.spate.jdbc.write;

import dev.spate.generator.ColumnType;
import dev.spate.jdbc.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What differs from one kind of database to another, on one connection. */
abstract class SqlDialect {
  /** The SQL state of a commit whose outcome is not known. */
  static final String UNCERTAIN = "08007";

  /** Writes rows of one table in their order. */
  interface Writer {
    /** May leave a statement open, so that only this writer can use the connection. */
    void write(RowBuffer rows, int from, int to) throws SQLException;

    /** Ends that statement. */
    default void finish() throws SQLException {}
  }

  /** Reads the current row of a result. */
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  final Database database;
  final Connection connection;

  SqlDialect(Database database, Connection connection) {
    this.database = database;
    this.connection = connection;
  }

  static SqlDialect connect(Database database) {
    Connection connection = database.connect();
    try {
      connection.setAutoCommit(false);
      return database.isPostgres()
          ? new PostgresDialect(database, connection)
          : new JdbcDialect(database, connection);
    } catch (SQLException | RuntimeException e) {
      try (connection) {
        throw e;
      } catch (SQLException failure) {
        throw database.failure("begin a transaction", failure);
      }
    }
  }

  /** Called before any statement that may be the first of a transaction. */
  void begin() throws SQLException {}

  abstract String quote(String name);

  /** The quoted name of the table to create for a topic. */
  String newName(String topic) {
    return quote(topic);
  }

  abstract String typeOf(ColumnType type, boolean isKey);

  /** The constraint for a key that has a column which can be null. */
  String nullableKey() {
    return "UNIQUE";
  }

  abstract Optional<TargetTable> find(String topic) throws SQLException;

  TargetTable create(TableLayout layout) throws SQLException {
    execute(layout.definition(this));
    return find(layout.topic().name()).orElseThrow();
  }

  /**
   * Keeps other tables from coming to refer to these, until the transaction ends. No statement for
   * it is standard, and MariaDB's would end the transaction.
   */
  void lock(List<TargetTable> tables) throws SQLException {}

  /** Removes all rows, undoably. Parents come first, and no row elsewhere refers to any. */
  abstract void empty(List<TargetTable> tables) throws SQLException;

  /** One for each table. */
  abstract List<? extends Writer> writers(List<TableMapping> mappings) throws SQLException;

  /** Whether a row refers to one that is yet to come, so that a commit now might fail. */
  boolean awaitsParents() {
    return false;
  }

  abstract void commit() throws SQLException;

  /** Called before the connection is closed, since some drivers commit as they close. */
  void rollBack() throws SQLException {
    connection.rollback();
  }

  final void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(sql);
    }
  }

  final boolean hasRow(String query) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setMaxRows(1);
      return statement.executeQuery(query).next();
    }
  }

  final <T> List<T> query(String sql, RowReader<T> reader, Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, values[i]);
      }
      return all(statement.executeQuery(), reader);
    }
  }

  static <T> List<T> all(ResultSet result, RowReader<T> reader) throws SQLException {
    try (result) {
      List<T> rows = new ArrayList<>();
      while (result.next()) {
        rows.add(reader.read(result));
      }
      return rows;
    }
  }

  static boolean hasState(SQLException failure, String prefix) {
    return String.valueOf(failure.getSQLState()).startsWith(prefix);
  }
}
