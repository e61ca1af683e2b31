package dev.spate.jdbc.write;

import dev.spate.generator.BadInputException;
import dev.spate.generator.SpateException;
import dev.spate.generator.Topic;
import dev.spate.jdbc.Database;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Writes records to a table for each topic. Nothing lasts until {@link #commit}. One thread at a
 * time uses it, and after a failure it can only be closed.
 */
public final class TableLoad implements AutoCloseable {
  private static final int NONE = -1;

  private final Database database;
  private final SqlDialect dialect;
  private final TableSetup setup;
  private List<? extends SqlDialect.Writer> writers = List.of();
  private List<TableMapping> mappings = List.of();
  private boolean protectsOldRows;

  /** The table whose writer may be in the middle of a statement. */
  private int writing = NONE;

  /** Connects. */
  public TableLoad(Database database) {
    this.database = database;
    dialect = SqlDialect.connect(database);
    setup = new TableSetup(database, dialect);
  }

  /** For statements of the caller's own in the same transaction, until the next write. */
  public Connection connection() {
    return attempt("begin a transaction", () -> dialect.connection);
  }

  private interface Work<T> {
    T run() throws SQLException;
  }

  private <T> T attempt(String doing, Work<T> work) {
    try {
      ready();
      return work.run();
    } catch (SQLException e) {
      throw database.failure(doing, e);
    }
  }

  /** Leaves the connection in a transaction, and free for a statement. */
  private void ready() throws SQLException {
    try {
      if (writing != NONE) {
        writers.get(writing).finish();
        writing = NONE;
      }
    } catch (SQLException e) {
      throw writeFailure(e);
    }
    dialect.begin();
  }

  /** The quoted name of a topic's table, if it exists. */
  public Optional<String> find(String topic) {
    for (TableMapping mapping : mappings) {
      if (mapping.topic.name().equals(topic)) {
        return Optional.of(mapping.table.sql());
      }
    }
    return attempt("look for table " + topic, () -> dialect.find(topic).map(TargetTable::sql));
  }

  /** Whether a topic's table exists and is not empty. */
  public boolean holdsRows(String topic) {
    String table = find(topic).orElse(null);
    return table != null
        && attempt("read " + table, () -> dialect.hasRow("SELECT 1 FROM " + table));
  }

  /** Empties the open tables in a way that lets others read the old rows until the commit. */
  public void deleteAll() {
    try {
      ready();
      setup.refuseOutsideChildren(mappings.stream().map(mapping -> mapping.table).toList());
      for (TableMapping mapping : mappings) {
        dialect.execute("DELETE FROM " + mapping.table.withoutHeirs());
      }
    } catch (SQLException e) {
      throw database.failure("delete the old rows", e);
    }
  }

  /** Finds or creates the tables, and returns notes for the user. */
  List<String> open(List<Topic> topics, OldRows oldRows) {
    protectsOldRows = oldRows == OldRows.PROTECT;
    return open(topics, oldRows, topic -> protectsOldRows && topic.key() == null);
  }

  /** The same for a query's result, of which only a group that changes may replace a row. */
  public void openResult(Topic result, OldRows oldRows) {
    open(List.of(result), oldRows, topic -> topic.key() == null || !topic.key().hasTombstones());
  }

  private List<String> open(List<Topic> topics, OldRows oldRows, Predicate<Topic> onlyInserts) {
    TableSetup.Ready tables =
        attempt("prepare the tables", () -> setup.prepare(topics, oldRows, onlyInserts));
    mappings = tables.mappings();
    writers = tables.writers();
    return tables.notes();
  }

  /** An empty buffer for the open tables, which any one thread may fill. */
  public PendingRows newBuffer() {
    return new PendingRows(mappings);
  }

  /** Writes the rows and clears them. A bad one may fail a later call, or the commit. */
  public void write(PendingRows rows) {
    rows.drainTo(this::write);
  }

  private void write(int table, RowBuffer rows, int from, int to) {
    try {
      if (table != writing) {
        ready();
      }
      writing = table;
      writers.get(table).write(rows, from, to);
    } catch (SQLException e) {
      writing = table;
      throw writeFailure(e);
    }
  }

  private SpateException writeFailure(SQLException cause) {
    TableMapping mapping = mappings.get(writing);
    SpateException failure = database.failure("write table " + mapping.table.name(), cause);
    if (protectsOldRows && mapping.topic.key() == null && SqlDialect.hasState(cause, "23505")) {
      return new BadInputException(
          failure.getMessage()
              + "\nnothing was changed; replace the old rows with --overwrite, or give the template's table a 'key' to update them",
          cause);
    }
    boolean isBadValue = SqlDialect.hasState(cause, "22");
    return isBadValue ? new BadInputException(failure.getMessage(), cause) : failure;
  }

  boolean updatesRows() {
    return mappings.stream().anyMatch(mapping -> mapping.keyCells.length > 0);
  }

  boolean awaitsParents() {
    return dialect.awaitsParents();
  }

  public void commit() {
    try {
      ready();
      dialect.commit();
    } catch (SQLException e) {
      throw database.failure("commit", e);
    }
  }

  /** Undoes what was not committed. */
  @Override
  public void close() {
    try (Connection unused = dialect.connection) {
      dialect.rollBack();
    } catch (SQLException lost) {
      // The database undoes the work of a connection that has gone.
    }
  }
}
