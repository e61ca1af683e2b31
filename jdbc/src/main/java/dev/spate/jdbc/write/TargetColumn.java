package dev.spate.jdbc.write;

import dev.spate.generator.ColumnType;
import dev.spate.generator.ColumnType.Simple;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table in a database.
 *
 * @param sql its name in quotes
 * @param type the name of its type, without a length
 * @param fallback the SQL of its default, or null if it has none
 * @param sequence the quoted name of the sequence that numbers it, or null
 * @param isSequenceDenied whether the user may not read and move that sequence
 */
record TargetColumn(
    String name,
    String sql,
    String type,
    Family family,
    boolean nullable,
    @Nullable String fallback,
    Origin origin,
    @Nullable String sequence,
    boolean isSequenceDenied) {

  /** Who gives a column its values. */
  enum Origin {
    WRITER,
    /** GENERATED ALWAYS AS IDENTITY, which an insert may override and an update may not. */
    IDENTITY,
    COMPUTED
  }

  /** Types that take the same values. */
  enum Family {
    BOOLEAN,
    INTEGER,
    NUMBER,
    DATE,
    TIMESTAMP,
    JSON,
    ARRAY,
    BYTES,
    /** Takes only text, as a UUID does. */
    LITERAL,
    /** Text, and the types of which only the database can judge. */
    OTHER
  }

  /** False if no value of that type would fit. Text can be the literal of any type. */
  boolean takes(ColumnType value) {
    if (value == Simple.TEXT
        || value == Simple.ANY
        || value == Simple.NULL
        || value instanceof ColumnType.AnyOf) {
      return true;
    }
    boolean isExact =
        value == Simple.INTEGER || value == Simple.NUMERIC || value instanceof ColumnType.Decimal;
    return switch (family) {
      case BOOLEAN -> value == Simple.BOOLEAN || value == Simple.INTEGER;
      case INTEGER -> isExact;
      case NUMBER -> isExact || value == Simple.FRACTION;
      case DATE, TIMESTAMP -> value == Simple.DATE || value == Simple.TIMESTAMP;
      case ARRAY -> value instanceof ColumnType.ListOf;
      case BYTES, LITERAL -> false;
      case JSON, OTHER -> true;
    };
  }
}
