package dev.spate.generator.format.protobuf;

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
import dev.spate.generator.text.Names;
import dev.spate.generator.value.Writer;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;

/** One message of a {@code .proto} file. Each factory throws {@link BadInputException}. */
public final class ProtobufSchema implements Schema {
  private final SchemaText text;
  private final ProtoTypes types;
  private final Message message;
  private final Json.Transcoder transcoder;

  private ProtobufSchema(SchemaText text, ProtoTypes types, Message message) {
    this.text = text;
    this.types = types;
    this.message = message;
    transcoder = new ProtoReaders(types).message(message);
  }

  /** The message with this name, with or without its package; the first if the name is empty. */
  public static Schema named(SchemaText text, String name) {
    ProtoTypes types = new ProtoTypes(text);
    List<Message> all = types.own();
    Message message =
        all.stream()
            .filter(each -> name.isEmpty() || ("." + each.name()).endsWith("." + name))
            .min(Comparator.comparingInt(each -> each.indexes().size()))
            .orElseThrow(
                () ->
                    new BadInputException(
                        text.name()
                            + " has no message"
                            + (name.isEmpty() ? "" : " '" + name + "'")
                            + Names.hint(name, all.stream().map(Message::name).toList())));
    return new ProtobufSchema(text, types, message);
  }

  /** The message at these indexes of a file that a registry gave, as text or as a descriptor. */
  public static Schema registered(SchemaText text, List<Integer> indexes) {
    ProtoTypes types = new ProtoTypes(spelt(text, new IdentityHashMap<>()));
    Message message =
        types.own().stream()
            .filter(each -> each.indexes().equals(indexes))
            .findFirst()
            .orElseThrow(
                () -> new BadInputException(text.name() + " has no message at " + indexes));
    return new ProtobufSchema(text, types, message);
  }

  /** The schema for a template's values. */
  public static Schema derived(Outline outline) {
    return named(new SchemaText(outline.name(), ProtoDerivation.of(outline), List.of()), "");
  }

  /** The files that {@code text} imports, without those that every registry knows. */
  public static List<String> imports(String name, String text) {
    return ProtoTypes.imports(name, text).stream()
        .filter(file -> WellKnown.file(file).isEmpty())
        .toList();
  }

  /** The package that {@code text} declares, or empty. */
  public static String packageName(String name, String text) {
    return ProtoTypes.packageName(name, text);
  }

  private static SchemaText spelt(SchemaText text, IdentityHashMap<SchemaText, SchemaText> done) {
    SchemaText result = done.get(text);
    if (result == null) {
      result =
          new SchemaText(
              text.name(),
              text.text().matches("[A-Za-z0-9+/=]++")
                  ? Descriptors.text(text.name(), text.text())
                  : text.text(),
              text.imports().stream().map(imported -> spelt(imported, done)).toList());
      done.put(text, result);
    }
    return result;
  }

  @Override
  public Format format() {
    return Format.PROTOBUF;
  }

  @Override
  public SchemaText text() {
    return text;
  }

  @Override
  public List<Integer> messageIndexes() {
    return message.indexes();
  }

  @Override
  public JsonType jsonType() {
    return new ProtoReaders(types).jsonType(message, new Nesting());
  }

  @Override
  public Writer writer(Input value) {
    Writer never = value.refusal("this is null");
    return value.compile(
        present -> new ProtoWriters(types).message(present, message), never, never);
  }

  @Override
  public void appendJson(BodyReader body, Bytes out) {
    Json.body(transcoder, body, out);
  }
}
