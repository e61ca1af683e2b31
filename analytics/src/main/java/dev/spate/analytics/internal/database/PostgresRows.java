package dev.spate.analytics.internal.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spate.generator.BadInputException;
import dev.spate.jdbc.Database;
import dev.spate.jdbc.write.PostgresCatalog;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Iterator;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table or a view of PostgreSQL once, as JSON. Spark's JDBC source would read it anew for
 * each micro-batch, compare text by the database's collation, and hand the password to executors.
 */
public final class PostgresRows {
  private static final int FETCH_ROWS = 10_000;

  private PostgresRows() {}

  /** Gives {@code reader} the columns and the rows, which are of one snapshot. */
  public static <T> T read(Database database, BiFunction<StructType, Iterator<byte[]>, T> reader) {
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      connection.setReadOnly(true);
      connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
      String table =
          PostgresCatalog.quotedName(database.requireTable(), connection)
              .orElseThrow(
                  () ->
                      new BadInputException(
                          "there is no table '" + database.table() + "' in " + database));
      ResultSetMetaData columns =
          connection
              .createStatement()
              .executeQuery("SELECT * FROM " + table + " LIMIT 0")
              .getMetaData();
      StructType schema = new StructType();
      StringJoiner selected = new StringJoiner(", ");
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        String column = '"' + columns.getColumnLabel(i).replace("\"", "\"\"") + '"';
        String name = columns.getColumnTypeName(i);
        DataType type =
            name.equals("numeric") ? numeric(statement, table, column, columns, i) : type(name);
        schema = schema.add(columns.getColumnLabel(i), type);
        selected.add(column + (type.equals(DataTypes.StringType) ? "::text" : ""));
      }
      statement.setFetchSize(FETCH_ROWS);
      ResultSet rows =
          statement.executeQuery(
              "SELECT row_to_json(r.*) FROM (SELECT " + selected + " FROM " + table + ") r");
      return reader.apply(
          schema,
          Stream.generate(() -> next(rows, database)).takeWhile(Objects::nonNull).iterator());
    } catch (SQLException e) {
      throw database.failure("read table " + database.table(), e);
    }
  }

  private static byte @Nullable [] next(ResultSet rows, Database database) {
    try {
      return rows.next() ? rows.getString(1).getBytes(UTF_8) : null;
    } catch (SQLException e) {
      throw database.failure("read table " + database.table(), e);
    }
  }

  /**
   * A {@code numeric} with no precision gets as many places as its values have. One that no decimal
   * can hold, for a NaN or for too many digits, is a double.
   */
  private static DataType numeric(
      Statement statement, String table, String column, ResultSetMetaData columns, int i)
      throws SQLException {
    String sql =
        """
        SELECT max(scale(n)), max(length(ltrim(trunc(abs(n))::text, '0'))), bool_or(scale(n) IS NULL)
        FROM (SELECT %s FROM %s) t(n) WHERE n IS NOT NULL""";
    ResultSet found = statement.executeQuery(sql.formatted(column, table));
    found.next();
    int most = DecimalType.MAX_PRECISION();
    int places = found.getInt(1);
    int precision = columns.getPrecision(i);
    if (found.getBoolean(3) || places + found.getInt(2) > most) {
      return DataTypes.DoubleType;
    }
    return precision > 0 && precision <= most && columns.getScale(i) <= precision
        ? DataTypes.createDecimalType(precision, columns.getScale(i))
        : DataTypes.createDecimalType(most, places);
  }

  private static DataType type(String name) {
    return switch (name) {
      case "bool" -> DataTypes.BooleanType;
      case "int2", "int4", "smallserial", "serial" -> DataTypes.IntegerType;
      case "int8", "bigserial" -> DataTypes.LongType;
      case "float4", "float8" -> DataTypes.DoubleType;
      case "date" -> DataTypes.DateType;
      case "timestamp", "timestamptz" -> DataTypes.TimestampType;
      case "_bool", "_int2", "_int4", "_int8", "_float4", "_float8", "_text", "_varchar", "_uuid" ->
          DataTypes.createArrayType(type(name.substring(1)));
      default -> DataTypes.StringType;
    };
  }
}
