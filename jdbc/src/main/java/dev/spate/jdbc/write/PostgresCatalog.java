package dev.spate.jdbc.write;

import dev.spate.generator.BadInputException;
import dev.spate.jdbc.write.TargetColumn.Family;
import dev.spate.jdbc.write.TargetColumn.Origin;
import dev.spate.jdbc.write.TargetTable.Reference;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads the definitions of tables from PostgreSQL's catalog. */
public final class PostgresCatalog {
  private static final String RELATIONS =
      """
      SELECT CASE WHEN pg_table_is_visible(c.oid) THEN relname ELSE '' END, nspname || '.' || relname,
        c.oid::regclass::text, relkind
      FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
      WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname !~ '^(pg_|information_schema$)'
      """;

  /** A domain counts as the type beneath it, since a cast to it would cut long text short. */
  private static final String COLUMNS =
      """
      WITH RECURSIVE typed AS (
        SELECT attrelid, attnum, atttypid AS base, attnotnull AS required,
          NULL::text COLLATE "C" AS inherited
        FROM pg_attribute WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped
        UNION ALL
        SELECT attrelid, attnum, typbasetype, required OR typnotnull, coalesce(inherited, typdefault)
        FROM typed JOIN pg_type t ON t.oid = base WHERE typtype = 'd')
      SELECT attname, format_type(base, -1), typcategory, NOT required,
        CASE WHEN attidentity <> '' THEN format('nextval(%L)', owned)
          ELSE coalesce(pg_get_expr(adbin, adrelid), inherited) END,
        attgenerated <> '', attidentity = 'a', sequence,
        NOT (has_sequence_privilege(sequence, 'SELECT') AND has_sequence_privilege(sequence, 'UPDATE'))
      FROM typed JOIN pg_attribute USING (attrelid, attnum) JOIN pg_type t ON t.oid = base
        LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum),
        pg_get_serial_sequence(attrelid::regclass::text, attname) owned,
        coalesce(owned, substring(pg_get_expr(adbin, adrelid), '^nextval[(]''([^'']+)''::regclass[)]$')) sequence
      WHERE typtype <> 'd' ORDER BY attnum
      """;

  private static final String UNIQUE_KEYS =
      """
      SELECT ARRAY(SELECT attname::text FROM pg_attribute
          WHERE attrelid = indrelid AND attnum = ANY (indkey[0:indnkeyatts - 1])),
        indisprimary, indimmediate
      FROM pg_index WHERE indrelid = ?::regclass
        AND indisunique AND indisvalid AND indpred IS NULL AND indexprs IS NULL
      """;

  private static final String REFERENCES =
      """
      SELECT connamespace::regnamespace::text, quote_ident(conname), conrelid::regclass::text,
        ARRAY(SELECT quote_ident(attname) FROM pg_attribute
          WHERE attrelid = conrelid AND attnum = ANY (conkey)),
        confrelid::regclass::text, condeferrable
      FROM pg_constraint WHERE contype = 'f' AND conparentid = 0 AND
      """;

  /**
   * @param name empty unless it is on the search path
   * @param kind r for a plain table, and p for one that has partitions
   */
  private record Relation(String name, String qualified, String sql, String kind) {}

  private record UniqueKey(Set<String> columns, boolean isPrimary, boolean isImmediate) {}

  private PostgresCatalog() {}

  /** The quoted name of the table or the view that a name means, if there is one. */
  public static Optional<String> quotedName(String name, Connection connection)
      throws SQLException {
    return relation(name, connection).map(Relation::sql);
  }

  private static Optional<Relation> relation(String name, Connection connection)
      throws SQLException {
    try (Statement statement = connection.createStatement()) {
      List<Relation> all =
          SqlDialect.all(
              statement.executeQuery(RELATIONS),
              row ->
                  new Relation(
                      row.getString(1), row.getString(2), row.getString(3), row.getString(4)));
      return StoredNames.find(name, all, Relation::name)
          .or(() -> StoredNames.find(name, all, Relation::qualified));
    }
  }

  static Optional<TargetTable> find(String topic, SqlDialect dialect) throws SQLException {
    Relation found = relation(topic, dialect.connection).orElse(null);
    if (found == null) {
      return Optional.empty();
    } else if (!found.kind.matches("[rp]")) {
      throw new BadInputException(
          found.sql + " is a view or a foreign table, which spate does not write");
    }
    List<UniqueKey> keys =
        dialect.query(
            UNIQUE_KEYS,
            row -> new UniqueKey(Set.copyOf(texts(row, 1)), row.getBoolean(2), row.getBoolean(3)),
            found.sql);
    return Optional.of(
        new TargetTable(
            found.sql,
            found.sql,
            found.kind.equals("r") ? "ONLY " + found.sql : found.sql,
            dialect.query(COLUMNS, row -> column(row, dialect), found.sql),
            keys.stream()
                .filter(UniqueKey::isPrimary)
                .map(UniqueKey::columns)
                .findAny()
                .orElse(Set.of()),
            keys.stream().filter(UniqueKey::isImmediate).map(UniqueKey::columns).toList(),
            dialect.query(
                REFERENCES + "conrelid = ?::regclass", PostgresCatalog::reference, found.sql),
            dialect.query(
                REFERENCES + "confrelid = ?::regclass", PostgresCatalog::reference, found.sql)));
  }

  private static TargetColumn column(ResultSet row, SqlDialect dialect) throws SQLException {
    return new TargetColumn(
        row.getString(1),
        dialect.quote(row.getString(1)),
        row.getString(2),
        row.getString(3).equals("A") ? Family.ARRAY : family(row.getString(2)),
        row.getBoolean(4),
        row.getString(5),
        row.getBoolean(6) ? Origin.COMPUTED : row.getBoolean(7) ? Origin.IDENTITY : Origin.WRITER,
        row.getString(8),
        row.getBoolean(9));
  }

  private static Family family(String type) {
    return switch (type) {
      case "boolean" -> Family.BOOLEAN;
      case "smallint", "integer", "bigint" -> Family.INTEGER;
      case "numeric", "real", "double precision" -> Family.NUMBER;
      case "date" -> Family.DATE;
      case "timestamp with time zone", "timestamp without time zone" -> Family.TIMESTAMP;
      case "json", "jsonb" -> Family.JSON;
      case "bytea" -> Family.BYTES;
      case "uuid", "inet", "cidr", "macaddr" -> Family.LITERAL;
      default -> Family.OTHER;
    };
  }

  private static Reference reference(ResultSet row) throws SQLException {
    return new Reference(
        row.getString(1),
        row.getString(2),
        row.getString(3),
        texts(row, 4),
        row.getString(5),
        row.getBoolean(6));
  }

  private static List<String> texts(ResultSet row, int column) throws SQLException {
    return List.of((String[]) row.getArray(column).getArray());
  }
}
