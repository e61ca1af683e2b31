package dev.spate.jdbc.write;

import dev.spate.generator.BadInputException;
import dev.spate.generator.ColumnType;
import dev.spate.jdbc.Database;
import dev.spate.jdbc.write.TargetColumn.Family;
import dev.spate.jdbc.write.TargetColumn.Origin;
import dev.spate.jdbc.write.TargetTable.Reference;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Any other database, by JDBC's metadata and standard SQL. MariaDB and MySQL get a little more. */
final class JdbcDialect extends SqlDialect {
  /** Otherwise long text is cut short, an id of 0 is replaced, and times shift. */
  private static final String MYSQL_SETTINGS =
      "SET SESSION time_zone = '+00:00', SESSION sql_mode ="
          + " CONCAT_WS(',', NULLIF(@@sql_mode, ''), 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO')";

  private static final String MYSQL_WITHOUT_TRANSACTIONS =
      "SELECT engine FROM information_schema.tables JOIN information_schema.engines USING (engine)"
          + " WHERE table_schema = DATABASE() AND table_name = ? AND transactions <> 'YES'";

  private final DatabaseMetaData metadata;
  private final @Nullable String catalog;
  private final @Nullable String schema;
  private final String quote;
  private final boolean isMysql;

  /** MariaDB's usual one would take the keys "a", "A" and "a " for one. */
  private final String keyCollation;

  JdbcDialect(Database database, Connection connection) throws SQLException {
    super(database, connection);
    metadata = connection.getMetaData();
    catalog = connection.getCatalog();
    schema = connection.getSchema();
    quote = metadata.getIdentifierQuoteString();
    isMysql = metadata.getDatabaseProductName().matches("MariaDB|MySQL");
    keyCollation =
        metadata.getDatabaseProductVersion().contains("MariaDB")
            ? "utf8mb4_nopad_bin"
            : "utf8mb4_bin";
    if (isMysql) {
      execute(MYSQL_SETTINGS);
      if (!hasRow("SELECT 1 FROM DUAL WHERE DATABASE() IS NOT NULL")) {
        throw new BadInputException(
            "name a database in the URL, as in jdbc:mariadb://HOST/DATABASE");
      }
    }
  }

  @Override
  String quote(String name) {
    return quote + name.replace(quote, quote + quote) + quote;
  }

  @Override
  String typeOf(ColumnType type, boolean isKey) {
    String text =
        isMysql
            ? isKey ? "VARCHAR(255) COLLATE " + keyCollation : "LONGTEXT CHARACTER SET utf8mb4"
            : isKey ? "VARCHAR(255)" : "VARCHAR(4000)";
    if (type instanceof ColumnType.Decimal decimal) {
      return "DECIMAL(" + decimal.precision() + ", " + decimal.scale() + ")";
    }
    if (!(type instanceof ColumnType.Simple simple)) {
      return isMysql && !isKey && !(type instanceof ColumnType.AnyOf) ? "JSON" : text;
    }
    return switch (simple) {
      case BOOLEAN -> "BOOLEAN";
      case INTEGER -> "BIGINT";
      case NUMERIC -> "DECIMAL(38, 18)";
      case FRACTION -> "DOUBLE PRECISION";
      case DATE -> "DATE";
      case TIMESTAMP -> isMysql ? "DATETIME(6)" : "TIMESTAMP";
      case TEXT, NULL, ANY -> text;
    };
  }

  @Override
  Optional<TargetTable> find(String topic) throws SQLException {
    List<String> names =
        all(
            metadata.getTables(catalog, schema, "%", new String[] {"TABLE", "BASE TABLE"}),
            row -> row.getString("TABLE_NAME"));
    String name = StoredNames.find(topic, names, each -> each).orElse(null);
    if (name == null) {
      return Optional.empty();
    }
    if (isMysql && !query(MYSQL_WITHOUT_TRANSACTIONS, row -> true, name).isEmpty()) {
      throw new BadInputException(
          "table "
              + name
              + " has no transactions, so a failed run could not be undone; give it ENGINE=InnoDB");
    }
    // The name is a pattern here, in which _ matches any character.
    List<TargetColumn> columns =
        all(metadata.getColumns(catalog, schema, name, "%"), row -> column(row, name)).stream()
            .flatMap(Optional::stream)
            .toList();
    Set<String> key =
        Set.copyOf(
            all(
                metadata.getPrimaryKeys(catalog, schema, name),
                row -> row.getString("COLUMN_NAME")));
    return Optional.of(
        new TargetTable(
            name,
            quote(name),
            quote(name),
            columns,
            key,
            uniqueKeys(name),
            references(metadata.getImportedKeys(catalog, schema, name)),
            references(metadata.getExportedKeys(catalog, schema, name))));
  }

  /** JDBC gives a row for each column of an index. */
  private List<Set<String>> uniqueKeys(String table) throws SQLException {
    Map<String, Set<String>> byName = new HashMap<>();
    try (ResultSet row = metadata.getIndexInfo(catalog, schema, table, true, true)) {
      while (row.next()) {
        byName
            .computeIfAbsent(row.getString("INDEX_NAME"), index -> new HashSet<>())
            .add(row.getString("COLUMN_NAME"));
      }
    }
    return List.copyOf(byName.values());
  }

  private Optional<TargetColumn> column(ResultSet row, String table) throws SQLException {
    if (!row.getString("TABLE_NAME").equals(table)) {
      return Optional.empty();
    }
    String name = row.getString("COLUMN_NAME");
    String type = row.getString("TYPE_NAME");
    boolean isNumbered = "YES".equals(row.getString("IS_AUTOINCREMENT"));
    boolean isComputed = !isNumbered && "YES".equals(row.getString("IS_GENERATEDCOLUMN"));
    String fallback = isNumbered || isComputed ? "DEFAULT" : row.getString("COLUMN_DEF");
    return Optional.of(
        new TargetColumn(
            name,
            quote(name),
            type,
            type.equalsIgnoreCase("JSON")
                ? Family.JSON
                : type.equals("YEAR") ? Family.INTEGER : family(row.getInt("DATA_TYPE")),
            row.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls,
            "NULL".equals(fallback) ? null : fallback,
            isComputed ? Origin.COMPUTED : Origin.WRITER,
            null,
            false));
  }

  private static Family family(int type) {
    return switch (type) {
      case Types.BOOLEAN, Types.BIT -> Family.BOOLEAN;
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Family.INTEGER;
      case Types.DECIMAL, Types.NUMERIC, Types.REAL, Types.FLOAT, Types.DOUBLE -> Family.NUMBER;
      case Types.DATE -> Family.DATE;
      case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> Family.TIMESTAMP;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Family.BYTES;
      default -> Family.OTHER;
    };
  }

  /** JDBC gives a row for each column of a key. */
  private List<Reference> references(ResultSet row) throws SQLException {
    Map<String, Reference> byName = new LinkedHashMap<>();
    try (row) {
      while (row.next()) {
        String name = quote(String.valueOf(row.getString("FK_NAME")));
        String child = tableIn(row, "FKTABLE_");
        String parent = tableIn(row, "PKTABLE_");
        byName
            .computeIfAbsent(
                child + name,
                key -> new Reference("", name, child, new ArrayList<>(), parent, false))
            .columns()
            .add(quote(row.getString("FKCOLUMN_NAME")));
      }
    }
    return List.copyOf(byName.values());
  }

  private String tableIn(ResultSet row, String prefix) throws SQLException {
    String owner = row.getString(prefix + (schema == null ? "CAT" : "SCHEM"));
    boolean isOurs = owner == null || owner.equals(schema == null ? catalog : schema);
    return (isOurs ? "" : quote(owner) + ".") + quote(row.getString(prefix + "NAME"));
  }

  /** TRUNCATE could not be undone. Keys are checked row by row, so cycles are cut first. */
  @Override
  void empty(List<TargetTable> tables) throws SQLException {
    List<String> names = tables.stream().map(TargetTable::sql).toList();
    for (TargetTable table : tables) {
      for (Reference key : table.parents()) {
        for (TargetColumn column : table.columns()) {
          boolean inCycle = names.indexOf(key.parent()) >= names.indexOf(table.sql());
          if (inCycle && column.nullable() && key.columns().contains(column.sql())) {
            execute("UPDATE " + table.sql() + " SET " + column.sql() + " = NULL");
          }
        }
      }
    }
    for (int i = tables.size() - 1; i >= 0; i--) {
      execute("DELETE FROM " + tables.get(i).sql());
    }
  }

  @Override
  List<JdbcWriter> writers(List<TableMapping> mappings) {
    return mappings.stream().map(mapping -> new JdbcWriter(connection, mapping)).toList();
  }

  @Override
  void commit() throws SQLException {
    try {
      connection.commit();
    } catch (SQLException e) {
      throw connection.isValid(2)
          ? e
          : new SQLException("the connection was lost during a commit", UNCERTAIN, e);
    }
  }
}
