package dev.spate.kafka.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.spate.generator.BadInputException;
import dev.spate.generator.Column;
import dev.spate.generator.ColumnType;
import dev.spate.generator.SchemaFormat;
import dev.spate.generator.SchemaLookup;
import dev.spate.generator.SchemaText;
import dev.spate.generator.internal.format.MalformedBodyException;
import dev.spate.generator.internal.format.SchemaCodec;
import dev.spate.generator.internal.format.avro.AvroSchema;
import dev.spate.generator.internal.format.protobuf.ProtoImports;
import dev.spate.generator.internal.format.protobuf.ProtobufSchema;
import dev.spate.generator.internal.text.Suggestions;
import dev.spate.generator.internal.text.TextFile;
import dev.spate.kafka.Connection;
import dev.spate.kafka.registry.RegisteredSchemas;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes keys or values that come from no template as Avro or Protobuf, without their frame. */
public final class PartEncoder {
  private static final int MAX_FILE_BYTES = 1 << 20;

  /** The readers refuse deeper records, and a deep one would overflow the stack. */
  private static final int MAX_DEPTH = 100;

  private static final ObjectMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
                  .build())
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private final SchemaCodec schema;
  private final ColumnType type;
  private final String side;

  private PartEncoder(SchemaCodec schema, boolean isKey) {
    this.schema = schema;
    type = schema.type();
    side = isKey ? "key" : "value";
  }

  /**
   * Takes the registry's schema if the settings ask for that, and else the user's. It registers
   * nothing.
   *
   * @param choice a part of a {@code SchemaChoice}
   * @param derivation gives the text of a schema for what will be written
   * @return null for JSON or text
   */
  public static @Nullable PartEncoder of(
      Connection connection,
      String topic,
      boolean isKey,
      @Nullable String choice,
      Function<SchemaFormat, String> derivation) {
    SchemaFormat derived =
        Stream.of(SchemaFormat.values())
            .filter(format -> format.key().equals(choice))
            .findFirst()
            .orElse(null);
    SchemaCodec own = choice == null || derived != null ? null : read(choice);
    RegisteredSchemas registry = new RegisteredSchemas(connection);
    Optional<SchemaLookup.Found> found =
        registry.find(
            own == null
                ? new SchemaLookup.Wanted(topic, isKey, derived, "")
                : new SchemaLookup.Wanted(topic, isKey, own.format(), own.name()));
    registry.requireFound(List.of(topic));
    if (found.isPresent()) {
      own = (SchemaCodec) found.get().schema();
    } else if (derived != null) {
      SchemaText text = new SchemaText("the derived schema", derivation.apply(derived), List.of());
      own = derived == SchemaFormat.AVRO ? AvroSchema.strict(text) : ProtobufSchema.named(text, "");
    }
    return own == null ? null : new PartEncoder(own, isKey);
  }

  private static SchemaCodec read(String choice) {
    String[] parts = choice.split("(?<=\\.proto)#", 2);
    if (!parts[0].matches("(?s).*\\.(avsc|json|proto)")) {
      throw new BadInputException(
          "a schema is FILE.avsc, FILE.proto or FILE.proto#Message, or for sql avro or protobuf, but not '"
              + choice
              + "'");
    }
    String text = text(parts[0]);
    if (!parts[0].endsWith(".proto")) {
      return AvroSchema.strict(new SchemaText(choice, text, List.of()));
    }
    String root = ProtoImports.root(parts[0], text);
    return ProtobufSchema.named(
        ProtoImports.resolve(parts[0], text, file -> text(root + file)),
        parts.length == 2 ? parts[1] : "");
  }

  private static String text(String file) {
    return TextFile.read(Path.of(file), MAX_FILE_BYTES);
  }

  public SchemaCodec schema() {
    return schema;
  }

  public boolean takesRecords() {
    return type instanceof ColumnType.Struct;
  }

  /** Refuses a column that the schema's record lacks, which no row could fit. */
  public void requireFields(List<String> columns) {
    if (type instanceof ColumnType.Struct record) {
      List<String> fields = record.fields().stream().map(Column::name).toList();
      for (String column : columns) {
        if (!fields.contains(column)) {
          throw misfit(Suggestions.unknown("the schema has no field", column, fields));
        }
      }
    }
  }

  /** Throws {@link BadInputException} for what does not fit. */
  public byte[] body(JsonNode json) {
    try {
      return schema.body(json);
    } catch (MalformedBodyException e) {
      throw misfit(e.getMessage());
    }
  }

  private BadInputException misfit(String problem) {
    return new BadInputException("in the " + side + ": " + problem.replaceAll("\\p{Cc}+", " "));
  }

  /** The same for what {@code consume} prints: JSON, except that a string has no quotes. */
  public byte[] body(byte[] printed) {
    String text;
    try {
      text = UTF_8.newDecoder().decode(ByteBuffer.wrap(printed)).toString();
    } catch (CharacterCodingException e) {
      throw new BadInputException("the " + side + " is not UTF-8", e);
    }
    if (isOnlyText(type)) {
      return body(TextNode.valueOf(text));
    }
    try (JsonParser parser = new ExactNumberParser(JSON.createParser(text))) {
      return body(JSON.readValue(parser, JsonNode.class));
    } catch (JsonProcessingException e) {
      if (text.stripLeading().startsWith("{") || takesRecords()) {
        throw new BadInputException(
            "the " + side + " is not JSON: " + e.getOriginalMessage().replaceAll("\\p{Cc}+", " "),
            e);
      }
      return body(TextNode.valueOf(text));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  /** Reads a fraction as a BigDecimal, unless that cannot hold it: NaN, an infinity or -0.0. */
  private static final class ExactNumberParser extends JsonParserDelegate {
    ExactNumberParser(JsonParser parser) {
      super(parser);
    }

    @Override
    public NumberTypeFP getNumberTypeFP() throws IOException {
      boolean needsDouble =
          isNaN() || (getText().startsWith("-") && getDecimalValue().signum() == 0);
      return needsDouble ? NumberTypeFP.DOUBLE64 : NumberTypeFP.BIG_DECIMAL;
    }

    @Override
    public double getDoubleValue() throws IOException {
      return Double.parseDouble(getText()); // The parser would convert its BigDecimal.
    }
  }

  private static boolean isOnlyText(ColumnType type) {
    return type instanceof ColumnType.AnyOf union
        ? union.branches().stream()
            .allMatch(branch -> branch == ColumnType.Simple.NULL || isOnlyText(branch))
        : type == ColumnType.Simple.TEXT;
  }
}
