package dev.spate.jdbc.write;

import static java.util.stream.Collectors.joining;

import dev.spate.jdbc.write.TargetTable.Reference;
import java.sql.SQLException;
import java.util.List;

/**
 * The foreign keys between the tables of a load. Each is checked as its rows are written, until a
 * row lacks its parent. All are then checked at the commit, by when the parent may have come.
 */
final class PostgresForeignKeys {
  private final SqlDialect dialect;
  private final List<Reference> keys;
  private boolean deferred;

  PostgresForeignKeys(SqlDialect dialect, List<TargetTable> tables) {
    this.dialect = dialect;
    List<String> names = tables.stream().map(TargetTable::sql).toList();
    keys =
        tables.stream()
            .flatMap(table -> table.parents().stream())
            .filter(key -> names.contains(key.parent()))
            .toList();
  }

  /**
   * A key that is INITIALLY DEFERRED would hide a missing parent, and then fail the next commit.
   */
  void checkAtOnce() throws SQLException {
    String names =
        keys.stream()
            .filter(Reference::deferrable)
            .map(key -> key.schema() + "." + key.name())
            .collect(joining(", "));
    if (!names.isEmpty()) {
      dialect.execute("SET CONSTRAINTS " + names + " IMMEDIATE");
    }
  }

  /** Whether {@link #defer} could let a row of that table in. */
  boolean canDefer(TargetTable table) {
    return !deferred && table.parents().stream().anyMatch(keys::contains);
  }

  boolean areDeferred() {
    return deferred;
  }

  /** All are altered first, since a table with checks waiting cannot be. */
  void defer() throws SQLException {
    alterFixedKeys("DEFERRABLE");
    dialect.execute("SET CONSTRAINTS ALL DEFERRED");
    deferred = true;
  }

  /** Makes the checks that wait, and puts the keys back as they were, in the same transaction. */
  void restore() throws SQLException {
    if (deferred) {
      dialect.execute("SET CONSTRAINTS ALL IMMEDIATE");
      alterFixedKeys("NOT DEFERRABLE");
      deferred = false;
    }
  }

  private void alterFixedKeys(String timing) throws SQLException {
    for (Reference key : keys) {
      if (!key.deferrable()) {
        dialect.execute(
            "ALTER TABLE " + key.child() + " ALTER CONSTRAINT " + key.name() + " " + timing);
      }
    }
  }
}
