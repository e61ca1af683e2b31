package dev.spate.jdbc.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.spate.generator.BadInputException;
import dev.spate.generator.ColumnType;
import dev.spate.generator.SpateException;
import dev.spate.jdbc.Database;
import dev.spate.jdbc.write.TargetTable.Reference;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** PostgreSQL, from version 15, which brought MERGE. */
final class PostgresDialect extends SqlDialect {
  private static final int NAME_BYTES = 63;
  private static final Duration WAIT_FOR_OUTCOME = Duration.ofSeconds(5);

  /**
   * A nested loop over the index makes MERGE apply its rows in their order. It also keeps a plan
   * that was made for an empty table from scanning a full one. A plan that has no such way costs so
   * much that it would be compiled. The driver reads nothing during a COPY, so a trigger's notices
   * would fill the socket and leave both ends waiting. All end with the transaction, since a pooler
   * may then lend the session to another program.
   */
  private static final String SETTINGS =
      """
      SET LOCAL enable_seqscan = off; SET LOCAL enable_hashjoin = off;
      SET LOCAL enable_mergejoin = off; SET LOCAL enable_material = off;
      SET LOCAL jit = off; SET LOCAL plan_cache_mode = force_generic_plan;
      SET LOCAL client_min_messages = error;
      SELECT set_config('lock_timeout', '30s', true) WHERE current_setting('lock_timeout') = '0'
      """;

  private final List<String> schemas;
  private List<PostgresWriter> writers = List.of();
  private PostgresForeignKeys foreignKeys = new PostgresForeignKeys(this, List.of());
  private boolean inTransaction;

  PostgresDialect(Database database, Connection connection) throws SQLException {
    super(database, connection);
    int version = connection.getMetaData().getDatabaseMajorVersion();
    if (version < 15) {
      throw new SpateException(
          "spate writes to PostgreSQL 15 or later, but " + database + " is " + version);
    }
    schemas = query("SELECT nspname FROM pg_namespace", row -> row.getString(1));
  }

  @Override
  void begin() throws SQLException {
    if (!inTransaction) {
      execute(SETTINGS);
      foreignKeys.checkAtOnce();
      inTransaction = true;
    }
  }

  @Override
  String quote(String name) {
    if (name.isEmpty() || name.indexOf(0) >= 0 || name.getBytes(UTF_8).length > NAME_BYTES) {
      throw new BadInputException(
          "'" + name + "' cannot be a name in PostgreSQL, which takes 1 to 63 bytes and no NUL");
    }
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  @Override
  String newName(String topic) {
    String[] parts = topic.split("\\.", 2);
    boolean inSchema = parts.length == 2 && schemas.contains(parts[0]);
    return inSchema ? quote(parts[0]) + "." + quote(parts[1]) : quote(topic);
  }

  @Override
  String typeOf(ColumnType type, boolean isKey) {
    if (type instanceof ColumnType.Decimal decimal) {
      return "numeric(" + decimal.precision() + ", " + decimal.scale() + ")";
    }
    if (!(type instanceof ColumnType.Simple simple)) {
      return "jsonb";
    }
    return switch (simple) {
      case BOOLEAN -> "boolean";
      case INTEGER -> "bigint";
      case NUMERIC -> "numeric";
      case FRACTION -> "double precision";
      case DATE -> "date";
      case TIMESTAMP -> "timestamptz";
      case TEXT, NULL -> "text";
      case ANY -> isKey ? "text" : "jsonb";
    };
  }

  @Override
  String nullableKey() {
    return "UNIQUE NULLS NOT DISTINCT";
  }

  @Override
  Optional<TargetTable> find(String topic) throws SQLException {
    return PostgresCatalog.find(topic, this);
  }

  @Override
  TargetTable create(TableLayout layout) throws SQLException {
    TargetTable table = super.create(layout);
    if (!layout.primaryKey().isEmpty() && table.primaryKey().isEmpty()) {
      // With no primary key, a publication that covers the table would refuse its updates.
      execute("ALTER TABLE " + table.sql() + " REPLICA IDENTITY FULL");
    }
    return table;
  }

  @Override
  void lock(List<TargetTable> tables) throws SQLException {
    String names = tables.stream().map(TargetTable::sql).collect(joining(", "));
    execute("LOCK " + names + " IN EXCLUSIVE MODE");
  }

  /**
   * TRUNCATE is refused if a table that it leaves refers to one that it empties, rows or no rows.
   */
  @Override
  void empty(List<TargetTable> tables) throws SQLException {
    List<TargetTable> truncated = new ArrayList<>(tables);
    for (boolean changed = true; changed; ) {
      List<String> names = truncated.stream().map(TargetTable::sql).toList();
      changed =
          truncated.removeIf(
              table -> !table.children().stream().map(Reference::child).allMatch(names::contains));
    }
    List<String> targets = new ArrayList<>();
    List<String> deletes = new ArrayList<>();
    for (TargetTable table : tables) {
      if (truncated.contains(table)) {
        targets.add(table.withoutHeirs());
      } else {
        deletes.add("spate_" + deletes.size() + " AS (DELETE FROM " + table.withoutHeirs() + ")");
      }
    }
    if (!targets.isEmpty()) {
      execute("TRUNCATE " + String.join(", ", targets));
    }
    if (!deletes.isEmpty()) {
      // In one statement, so that a cycle can go. A check that waited would block ALTER TABLE.
      execute("WITH " + String.join(", ", deletes) + " SELECT 1; SET CONSTRAINTS ALL IMMEDIATE");
    }
  }

  @Override
  List<PostgresWriter> writers(List<TableMapping> mappings) throws SQLException {
    foreignKeys =
        new PostgresForeignKeys(this, mappings.stream().map(mapping -> mapping.table).toList());
    foreignKeys.checkAtOnce();
    writers = new ArrayList<>();
    for (TableMapping mapping : mappings) {
      writers.add(new PostgresWriter(this, mapping, foreignKeys));
    }
    return writers;
  }

  @Override
  boolean awaitsParents() {
    return foreignKeys.areDeferred();
  }

  @Override
  void commit() throws SQLException {
    foreignKeys.restore();
    for (PostgresWriter writer : writers) {
      writer.moveSequences();
    }
    long id = query("SELECT txid_current()", row -> row.getLong(1)).get(0);
    inTransaction = false;
    try {
      connection.commit();
    } catch (SQLException e) {
      if (connection.isValid(2) || !wasCommitted(id, e)) {
        throw e;
      }
    }
  }

  /** Closing undoes the work. A rollback would wait for a COPY that was given up. */
  @Override
  void rollBack() {}

  /** Asks on a new connection what became of a commit whose answer was lost. */
  private boolean wasCommitted(long id, SQLException lost) throws SQLException {
    String question = "SELECT txid_status(" + id + ")";
    long deadline = System.nanoTime() + WAIT_FOR_OUTCOME.toNanos();
    while (System.nanoTime() < deadline) {
      try (Connection other = database.connect();
          ResultSet answer = other.createStatement().executeQuery(question)) {
        String status = answer.next() ? answer.getString(1) : null;
        if ("committed".equals(status) || "aborted".equals(status)) {
          return "committed".equals(status);
        }
      } catch (SQLException | SpateException stillDown) {
        // Asked again below.
      }
      LockSupport.parkNanos(200_000_000);
    }
    throw new SQLException(
        "the connection was lost during a commit, whose outcome " + question + " tells",
        UNCERTAIN,
        lost);
  }
}
