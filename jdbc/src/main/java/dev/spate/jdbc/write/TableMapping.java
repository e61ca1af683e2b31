package dev.spate.jdbc.write;

import static java.util.stream.Collectors.joining;

import dev.spate.generator.BadInputException;
import dev.spate.generator.Column;
import dev.spate.generator.ColumnType;
import dev.spate.generator.Topic;
import dev.spate.generator.TopicKey;
import dev.spate.generator.internal.text.Suggestions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Which column of a table each field of a topic fills, and what does not fit. */
final class TableMapping {
  final Topic topic;
  final TargetTable table;

  /** The columns that are written. A cell is a position in this list. */
  final List<TargetColumn> columns = new ArrayList<>();

  /** For each cell, the field that fills it. */
  final List<Column> fields = new ArrayList<>();

  /** By name, the cell that each field of a record's value fills. */
  final Map<String, Integer> cellsOfValue = new HashMap<>();

  /** The same for the fields of its key that tell rows apart, or that the value lacks. */
  final Map<String, Integer> cellsOfKey = new HashMap<>();

  /** The cells that tell rows apart. With none, every record is a new row. */
  final int[] keyCells;

  final List<String> misfits = new ArrayList<>();

  /** With {@code onlyInserts}, the database is left to refuse a repeated key. */
  TableMapping(Topic topic, TargetTable table, boolean onlyInserts) {
    this.topic = topic;
    this.table = table;
    TableLayout layout = new TableLayout(topic);
    for (Column field : layout.fields()) {
      add(field, find(field.name())).ifPresent(cell -> cellsOfValue.put(field.name(), cell));
    }
    for (Column part : layout.storedKey()) {
      addKey(part).ifPresent(cell -> cellsOfKey.put(part.name(), cell));
    }
    Set<String> topicKey = names(cellsOfKey.values().stream().mapToInt(cell -> cell));
    boolean isOffered = !topicKey.isEmpty() && cellsOfKey.size() == layout.primaryKey().size();
    Set<String> key = onlyInserts ? Set.of() : rowKey(isOffered ? topicKey : Set.of());
    keyCells = cells().filter(cell -> key.contains(columns.get(cell).name())).toArray();
    if (!key.equals(topicKey)) {
      cellsOfKey.values().removeAll(cellsOfValue.values());
      if (deletes() && misfits.isEmpty()) {
        misfit("its primary key must be %s, by which rows are updated and deleted", topicKey);
      }
    }
    for (TargetColumn column : table.columns()) {
      if (!column.nullable() && column.fallback() == null && !columns.contains(column)) {
        misfit("no field fills '%s', which is NOT NULL and has no default", column.name());
      }
    }
  }

  private Optional<TargetColumn> find(String field) {
    return StoredNames.find(field, table.columns(), TargetColumn::name);
  }

  /** The columns in which a repeat is an update: never any that the table lets repeat. */
  private Set<String> rowKey(Set<String> offered) {
    if (!table.primaryKey().isEmpty() && names(cells()).containsAll(table.primaryKey())) {
      return table.primaryKey();
    }
    return table.uniqueKeys().contains(offered) ? offered : Set.of();
  }

  boolean deletes() {
    return topic.key() != null && topic.key().hasTombstones() && topic.key().isPrimary();
  }

  /**
   * Where tombstones need it, a key that no field names is taken for a primary key of one column.
   */
  private Optional<Integer> addKey(Column part) {
    Optional<TargetColumn> column = find(part.name());
    if (column.isEmpty()
        && deletes()
        && part.name().equals(TopicKey.UNNAMED)
        && table.primaryKey().size() == 1) {
      column = find(table.primaryKey().iterator().next());
    }
    if (column.filter(columns::contains).isPresent() || topic.columnNames().contains(part.name())) {
      return column.map(columns::indexOf);
    }
    return column.isPresent() || deletes() ? add(part, column) : Optional.empty();
  }

  /** The new cell, if there is a column for it. */
  private Optional<Integer> add(Column field, Optional<TargetColumn> found) {
    TargetColumn column = found.orElse(null);
    if (column == null) {
      List<String> names = table.columns().stream().map(TargetColumn::name).toList();
      misfit("%s", Suggestions.unknown("there is no column", field.name(), names));
    } else if (columns.contains(column)) {
      misfit("two fields fill '%s'", column.name());
    } else {
      columns.add(column);
      fields.add(field);
      if (column.origin() == TargetColumn.Origin.COMPUTED) {
        misfit("the database computes '%s'; leave that field out", column.name());
      } else if (!column.takes(field.type())) {
        misfit(
            "'%s' is %s, but the field is %s",
            column.name(), column.type(), describe(field.type()));
      } else if (column.isSequenceDenied()) {
        misfit(
            "to fill '%s', spate must move its sequence; leave that field out, or GRANT SELECT, UPDATE ON SEQUENCE %s",
            column.name(), String.valueOf(column.sequence()));
      }
    }
    return found.map(columns::indexOf);
  }

  private static String describe(ColumnType type) {
    if (type instanceof ColumnType.Simple simple) {
      return (simple == ColumnType.Simple.INTEGER ? "an " : "a ")
          + simple.name().toLowerCase(Locale.ROOT);
    }
    return type instanceof ColumnType.Decimal
        ? "a decimal"
        : type instanceof ColumnType.ListOf ? "a list" : "a map";
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void misfit(String format, Object... values) {
    misfits.add("table " + table.name() + ": " + format.formatted(values));
  }

  BadInputException refusal(String reason) {
    return new BadInputException("table " + table.name() + ": " + reason);
  }

  IntStream cells() {
    return IntStream.range(0, columns.size());
  }

  boolean isKey(int cell) {
    return IntStream.of(keyCells).anyMatch(key -> key == cell);
  }

  private Set<String> names(IntStream cells) {
    return new TreeSet<>(cells.mapToObj(cell -> columns.get(cell).name()).toList());
  }

  /** Whether the database refuses a second row with the same key, and has an index to find one. */
  boolean hasUniqueKey() {
    return table.uniqueKeys().contains(names(IntStream.of(keyCells)));
  }

  String columnList(IntStream cells) {
    return cells.mapToObj(cell -> columns.get(cell).sql()).collect(joining(", "));
  }
}
