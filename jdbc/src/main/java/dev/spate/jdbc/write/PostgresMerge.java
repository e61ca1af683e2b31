package dev.spate.jdbc.write;

import static java.util.stream.Collectors.joining;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Inserts, updates and deletes the rows of one table in their order. Each MERGE takes a column at a
 * time, as the arrays of {@link RowBuffer}. It may touch a row only once, so a key that comes again
 * begins the next one.
 */
final class PostgresMerge {
  private static final int DATE_BYTES = "2025-01-01".length();
  private static final Pattern QUOTED_OR_MARK = Pattern.compile("('[^']*'|\"[^\"]*\")|(\\?)");

  private final SqlDialect dialect;
  private final TableMapping mapping;
  private final int width;

  /** By which cells of the key are null, since {@code IS NOT DISTINCT FROM} would use no index. */
  private final Map<BitSet, PreparedStatement> statements = new HashMap<>();

  PostgresMerge(SqlDialect dialect, TableMapping mapping) {
    this.dialect = dialect;
    this.mapping = mapping;
    width = mapping.columns.size();
  }

  void write(RowBuffer rows, int from, int to) throws SQLException {
    for (int start = from, end; start < to; start = end) {
      BitSet nullKeys = nullKeys(rows, start);
      end = start + 1;
      while (end < to && nullKeys(rows, end).equals(nullKeys)) {
        end++;
      }
      PreparedStatement statement = statements.get(nullKeys);
      if (statement == null) {
        statement = dialect.connection.prepareStatement(sql(nullKeys));
        statements.put(nullKeys, statement);
      }
      addBatches(statement, rows, start, end);
      statement.executeBatch();
    }
  }

  private BitSet nullKeys(RowBuffer rows, int row) {
    BitSet nulls = new BitSet(0);
    for (int cell : mapping.keyCells) {
      nulls.set(cell, rows.isNull(row, cell));
    }
    return nulls;
  }

  private void addBatches(PreparedStatement statement, RowBuffer rows, int from, int to)
      throws SQLException {
    Set<Long> keys = new HashSet<>();
    for (int start = from, end = from; start < to; start = end) {
      keys.clear();
      while (end < to && (mapping.keyCells.length == 0 || keys.add(hashOfKey(rows, end)))) {
        end++;
      }
      for (int column = 0; column <= width; column++) {
        statement.setObject(column + 1, rows.slice(column, start, end));
      }
      statement.addBatch();
    }
  }

  /** Two keys that collide only end a statement sooner. A date's column drops the time of day. */
  private long hashOfKey(RowBuffer rows, int row) {
    long hash = 0;
    for (int cell : mapping.keyCells) {
      boolean isDate = mapping.columns.get(cell).family() == TargetColumn.Family.DATE;
      hash = rows.hash(row, cell, isDate ? DATE_BYTES : Integer.MAX_VALUE, hash);
    }
    return hash;
  }

  private String sql(BitSet nullKeys) {
    String match =
        IntStream.of(mapping.keyCells)
            .mapToObj(
                cell -> "t." + name(cell) + (nullKeys.get(cell) ? " IS NULL" : " = " + value(cell)))
            .collect(joining(" AND "));
    String updates =
        mapping
            .cells()
            .filter(
                cell ->
                    !mapping.isKey(cell)
                        && mapping.columns.get(cell).origin() == TargetColumn.Origin.WRITER)
            .mapToObj(cell -> name(cell) + " = " + valueOr(cell, "t." + name(cell)))
            .collect(joining(", "));
    return """
        MERGE INTO %s t USING (SELECT %sunnest(?::text[])) s(%s, action) ON %s
        WHEN MATCHED AND s.action = 'delete' THEN DELETE
        WHEN MATCHED THEN %s
        WHEN NOT MATCHED AND s.action IS DISTINCT FROM 'delete'
          THEN INSERT (%s) OVERRIDING SYSTEM VALUE VALUES (%s)"""
        .formatted(
            mapping.table.withoutHeirs(),
            "unnest(?::text[]), ".repeat(width),
            mapping.cells().mapToObj(cell -> "c" + cell).collect(joining(", ")),
            match.isEmpty() ? "false" : match,
            updates.isEmpty() ? "DO NOTHING" : "UPDATE SET " + updates,
            mapping.columnList(mapping.cells()),
            mapping
                .cells()
                .mapToObj(cell -> valueOr(cell, mapping.columns.get(cell).fallback()))
                .collect(joining(", ")));
  }

  private String name(int cell) {
    return mapping.columns.get(cell).sql();
  }

  private String value(int cell) {
    return "s.c" + cell + "::" + mapping.columns.get(cell).type();
  }

  private String valueOr(int cell, @Nullable String ifLeftOut) {
    if (ifLeftOut == null || !mapping.fields.get(cell).nullable()) {
      return value(cell);
    }
    // The driver takes a question mark outside quotes for a parameter, unless it is doubled.
    String fallback = QUOTED_OR_MARK.matcher(ifLeftOut).replaceAll("$1$2$2");
    return "CASE WHEN substr(s.action, %s, 1) = '-' THEN (%s)::%s ELSE %s END"
        .formatted(cell + 1, fallback, mapping.columns.get(cell).type(), value(cell));
  }
}
