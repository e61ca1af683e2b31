package dev.spate.jdbc.write;

import static java.util.stream.Collectors.joining;

import dev.spate.generator.Column;
import dev.spate.generator.ColumnType;
import dev.spate.generator.Topic;
import dev.spate.generator.TopicKey;
import java.util.ArrayList;
import java.util.List;

/** A topic as a table. */
record TableLayout(Topic topic) {
  static final String VALUE = "value";

  /** The fields of its values, or {@link #VALUE} alone if they are not maps. */
  List<Column> fields() {
    return topic.columns().isEmpty()
        ? List.of(new Column(VALUE, ColumnType.Simple.ANY, true))
        : topic.columns();
  }

  /** None if its key only chooses a partition. */
  List<Column> primaryKey() {
    TopicKey key = topic.key();
    return key != null && key.isPrimary() ? key.columns() : List.of();
  }

  /** The columns of the key that belong in a table: those of a primary key, or of any map. */
  List<Column> storedKey() {
    TopicKey key = topic.key();
    return key != null && key.form() == TopicKey.Form.MAP ? key.columns() : primaryKey();
  }

  /** The statement that creates the table. What the key adds to the value comes first. */
  String definition(SqlDialect dialect) {
    List<Column> columns = new ArrayList<>(storedKey());
    columns.removeIf(part -> fields().stream().map(Column::name).anyMatch(part.name()::equals));
    columns.addAll(fields());
    List<String> key = primaryKey().stream().map(Column::name).toList();
    List<String> parts = new ArrayList<>();
    for (Column column : columns) {
      String type = dialect.typeOf(column.type(), key.contains(column.name()));
      parts.add(dialect.quote(column.name()) + " " + type);
    }
    if (!key.isEmpty()) {
      boolean nullable = primaryKey().stream().anyMatch(Column::nullable);
      String names = key.stream().map(dialect::quote).collect(joining(", "));
      parts.add((nullable ? dialect.nullableKey() : "PRIMARY KEY") + " (" + names + ")");
    }
    return "CREATE TABLE " + dialect.newName(topic.name()) + " (" + String.join(", ", parts) + ")";
  }
}
