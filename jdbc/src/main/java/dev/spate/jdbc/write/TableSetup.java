package dev.spate.jdbc.write;

import static java.util.stream.Collectors.joining;

import dev.spate.generator.BadInputException;
import dev.spate.generator.Column;
import dev.spate.generator.Topic;
import dev.spate.jdbc.Database;
import dev.spate.jdbc.write.TargetTable.Reference;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Readies a table for each topic: finds or creates it, refuses what does not fit, and empties it.
 */
record TableSetup(Database database, SqlDialect dialect) {
  /**
   * @param mappings parents first
   * @param writers in the same order
   * @param notes what the user should know about the tables that were created
   */
  record Ready(
      List<TableMapping> mappings, List<? extends SqlDialect.Writer> writers, List<String> notes) {}

  /** Every misfit is refused before anything is changed. */
  Ready prepare(List<Topic> topics, OldRows oldRows, Predicate<Topic> onlyInserts)
      throws SQLException {
    List<TableMapping> mappings = new ArrayList<>();
    List<Topic> missing = new ArrayList<>();
    List<TargetTable> old = new ArrayList<>();
    List<String> misfits = new ArrayList<>();
    for (Topic topic : topics) {
      TargetTable table = dialect.find(topic.name()).orElse(null);
      if (table == null) {
        missing.add(topic);
      } else {
        TableMapping mapping = new TableMapping(topic, table, onlyInserts.test(topic));
        mappings.add(mapping);
        misfits.addAll(mapping.misfits);
        if (old.contains(table)) {
          misfits.add("table " + table.name() + ": two topics are named for it");
        }
        old.add(table);
      }
    }
    if (!misfits.isEmpty()) {
      throw new BadInputException(
          "the rows do not fit " + database + ":\n  " + String.join("\n  ", misfits));
    }
    if (oldRows == OldRows.REFUSE) {
      refuseRows(old);
    } else if (oldRows == OldRows.REMOVE && !old.isEmpty()) {
      dialect.lock(old);
      refuseOutsideChildren(old);
    }
    List<TableMapping> created = new ArrayList<>();
    for (Topic topic : missing) {
      TargetTable table = dialect.create(new TableLayout(topic));
      created.add(new TableMapping(topic, table, onlyInserts.test(topic)));
    }
    mappings.addAll(created);
    List<TableMapping> ordered = parentsFirst(mappings);
    if (oldRows == OldRows.REMOVE) {
      dialect.empty(ordered.stream().map(mapping -> mapping.table).filter(old::contains).toList());
    }
    return new Ready(ordered, dialect.writers(ordered), notes(created));
  }

  private void refuseRows(List<TargetTable> tables) throws SQLException {
    for (TargetTable table : tables) {
      if (dialect.hasRow("SELECT 1 FROM " + table.sql())) {
        throw new BadInputException(
            "table %s in %s holds rows; replace them with --overwrite, or keep them with --append, which may update those whose key comes again"
                .formatted(table.name(), database));
      }
    }
  }

  void refuseOutsideChildren(List<TargetTable> tables) throws SQLException {
    List<String> names = tables.stream().map(TargetTable::sql).toList();
    for (TargetTable table : tables) {
      for (Reference key : table.children()) {
        String refers =
            key.columns().stream().map(name -> name + " IS NOT NULL").collect(joining(" AND "));
        if (!names.contains(key.child())
            && dialect.hasRow("SELECT 1 FROM " + key.child() + " WHERE " + refers)) {
          throw new BadInputException(
              "cannot replace the rows of table %s, because rows of %s refer to it; spate empties no table but those that it writes"
                  .formatted(table.name(), key.child()));
        }
      }
    }
  }

  /** A cycle begins at the table whose topic comes first. */
  private static List<TableMapping> parentsFirst(List<TableMapping> mappings) {
    List<TableMapping> left = new ArrayList<>(mappings);
    List<TableMapping> ordered = new ArrayList<>();
    while (!left.isEmpty()) {
      TableMapping next =
          left.stream()
              .filter(child -> left.stream().noneMatch(other -> child.table.isChildOf(other.table)))
              .findFirst()
              .orElse(left.get(0));
      left.remove(next);
      ordered.add(next);
    }
    return ordered;
  }

  private static List<String> notes(List<TableMapping> created) {
    List<String> notes = new ArrayList<>();
    List<String> logs = new ArrayList<>();
    for (TableMapping mapping : created) {
      List<Column> key = new TableLayout(mapping.topic).primaryKey();
      if (!key.isEmpty()) {
        notes.add(
            "the new table %s keeps one row for each %s, which later events update"
                .formatted(
                    mapping.table.name(),
                    key.stream().map(Column::name).collect(joining(" and "))));
      } else if (mapping.topic.key() != null) {
        logs.add(mapping.table.name());
      }
    }
    if (!logs.isEmpty()) {
      notes.add(
          "each event is a new row in %s; for one row for each key, first create the table with that primary key"
              .formatted(String.join(", ", logs)));
    }
    return notes;
  }
}
