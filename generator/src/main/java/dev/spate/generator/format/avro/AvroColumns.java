package dev.spate.generator.format.avro;

import dev.spate.generator.format.Column;
import dev.spate.generator.format.Nesting;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** The type of what {@link AvroReaders} write. */
final class AvroColumns {
  private AvroColumns() {}

  static Column of(Schema schema, Nesting nesting) {
    return switch (Meaning.of(schema)) {
      case DECIMAL -> {
        LogicalTypes.Decimal decimal = (LogicalTypes.Decimal) schema.getLogicalType();
        yield new Column.Decimal(decimal.getPrecision(), decimal.getScale());
      }
      case DATE -> Column.Simple.DATE;
      case TIMESTAMP, LOCAL_TIMESTAMP -> Column.Simple.TIMESTAMP;
      case UUID, TIME_OF_DAY -> Column.Simple.TEXT;
      case PLAIN -> plain(schema, nesting);
    };
  }

  private static Column plain(Schema schema, Nesting nesting) {
    return switch (schema.getType()) {
      case NULL -> Column.Simple.NULL;
      case BOOLEAN -> Column.Simple.BOOLEAN;
      case INT, LONG -> Column.Simple.INTEGER;
      case FLOAT, DOUBLE -> Column.Simple.FRACTION;
      case STRING, BYTES, FIXED, ENUM -> Column.Simple.TEXT;
      case ARRAY -> new Column.ListOf(of(schema.getElementType(), nesting));
      case MAP -> new Column.MapOf(of(schema.getValueType(), nesting));
      case UNION ->
          new Column.AnyOf(schema.getTypes().stream().map(branch -> of(branch, nesting)).toList());
      case RECORD ->
          nesting.record(
              schema.getFullName(),
              () -> {
                Map<String, Column> fields = new LinkedHashMap<>();
                schema
                    .getFields()
                    .forEach(field -> fields.put(field.name(), of(field.schema(), nesting)));
                return fields;
              });
    };
  }
}
