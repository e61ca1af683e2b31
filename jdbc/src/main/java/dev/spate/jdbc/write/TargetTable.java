package dev.spate.jdbc.write;

import java.util.List;
import java.util.Set;

/**
 * A table in a database.
 *
 * @param name as messages give it
 * @param sql its name in quotes
 * @param withoutHeirs the same, for a statement that must not reach the tables that inherit from it
 * @param primaryKey the names of its columns, or none
 * @param uniqueKeys the sets of columns in which a repeat fails at once
 * @param parents its own foreign keys
 * @param children the foreign keys that refer to it
 */
record TargetTable(
    String name,
    String sql,
    String withoutHeirs,
    List<TargetColumn> columns,
    Set<String> primaryKey,
    List<Set<String>> uniqueKeys,
    List<Reference> parents,
    List<Reference> children) {

  /** A foreign key. Every name in it is quoted. */
  record Reference(
      String schema,
      String name,
      String child,
      List<String> columns,
      String parent,
      boolean deferrable) {}

  /** Whether it refers to that other table. */
  boolean isChildOf(TargetTable other) {
    return !sql.equals(other.sql) && parents.stream().anyMatch(key -> key.parent.equals(other.sql));
  }
}
