package dev.spate.generator.format.avro;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.spate.generator.BadInputException;
import dev.spate.generator.format.BodyReader;
import dev.spate.generator.format.Format;
import dev.spate.generator.format.Input;
import dev.spate.generator.format.Json;
import dev.spate.generator.format.JsonType;
import dev.spate.generator.format.Nesting;
import dev.spate.generator.format.Outline;
import dev.spate.generator.format.Schema;
import dev.spate.generator.format.SchemaText;
import dev.spate.generator.text.Bytes;
import dev.spate.generator.value.Writer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.avro.AvroRuntimeException;

/** An Avro schema. */
public final class AvroSchema implements Schema {
  private final SchemaText text;
  private final org.apache.avro.Schema root;
  private final Json.Transcoder transcoder;

  private AvroSchema(SchemaText text, org.apache.avro.Schema root) {
    this.text = text;
    this.root = root;
    transcoder = AvroReaders.of(root);
  }

  /** A schema to write with. Throws {@link BadInputException} unless it is sound in every way. */
  public static Schema strict(SchemaText text) {
    org.apache.avro.Schema root = parse(text, new org.apache.avro.Schema.Parser(), new HashSet<>());
    return new AvroSchema(new SchemaText(text.name(), root.toString(), List.of()), root);
  }

  /** A schema to read with. Registries hold some with odd names and defaults, which do no harm. */
  public static Schema registered(SchemaText text) {
    org.apache.avro.Schema.Parser parser =
        new org.apache.avro.Schema.Parser().setValidate(false).setValidateDefaults(false);
    return new AvroSchema(text, parse(text, parser, new HashSet<>()));
  }

  /** The schema for a template's values. */
  public static Schema derived(Outline outline) {
    return strict(new SchemaText(outline.name(), AvroDerivation.of(outline), List.of()));
  }

  private static org.apache.avro.Schema parse(
      SchemaText text, org.apache.avro.Schema.Parser parser, Set<String> parsed) {
    for (SchemaText imported : text.imports()) {
      if (parsed.add(imported.name())) {
        parse(imported, parser, parsed);
      }
    }
    try {
      return parser.parse(text.text());
    } catch (AvroRuntimeException | IllegalArgumentException | NullPointerException e) {
      // The parser meets some missing attributes with the last of these.
      String reason =
          e.getCause() instanceof JsonProcessingException json && json.getLocation() != null
              ? "line " + json.getLocation().getLineNr() + ": " + json.getOriginalMessage()
              : e.getMessage();
      throw new BadInputException(text.name() + " is not an Avro schema: " + reason, e);
    }
  }

  @Override
  public Format format() {
    return Format.AVRO;
  }

  @Override
  public SchemaText text() {
    return text;
  }

  @Override
  public List<Integer> messageIndexes() {
    return List.of();
  }

  @Override
  public JsonType jsonType() {
    return AvroJsonTypes.of(root, new Nesting());
  }

  @Override
  public Writer writer(Input value) {
    return AvroWriters.whole(value, root);
  }

  @Override
  public void appendJson(BodyReader body, Bytes out) {
    Json.body(transcoder, body, out);
  }
}
