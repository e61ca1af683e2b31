package dev.spate.kafka.registry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.spate.generator.BadInputException;
import dev.spate.generator.SpateException;
import dev.spate.generator.format.BodyReader;
import dev.spate.generator.format.MalformedBodyException;
import dev.spate.generator.format.Schema;
import dev.spate.generator.format.SchemaText;
import dev.spate.generator.format.avro.AvroSchema;
import dev.spate.generator.format.protobuf.ProtobufSchema;
import dev.spate.kafka.registry.RegistryApi.Reply;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A registry's schemas by id. An id never changes its meaning, so each is fetched once. */
final class SchemaStore {
  private static final Map<RegistrySettings, SchemaStore> STORES = new ConcurrentHashMap<>();
  private static final int MAX_REFERENCE_DEPTH = 32;

  /** What an id names. A Protobuf file has many messages, and JSON needs no schema to be read. */
  static final class Entry {
    private final String type;
    private final SchemaText text;
    private final Map<List<Integer>, Schema> byIndexes = new ConcurrentHashMap<>();

    private Entry(String type, SchemaText text) {
      this.type = type;
      this.text = text;
    }

    /** Passes a Protobuf message's indexes. Null for a JSON Schema. */
    @Nullable Schema schema(BodyReader afterId) {
      try {
        return switch (type) {
          case "AVRO" -> byIndexes.computeIfAbsent(List.of(), none -> AvroSchema.registered(text));
          case "PROTOBUF" ->
              byIndexes.computeIfAbsent(
                  indexes(afterId), indexes -> ProtobufSchema.registered(text, indexes));
          case "JSON" -> null;
          default ->
              throw new MalformedBodyException(text.name() + " is of the unknown type " + type);
        };
      } catch (BadInputException e) {
        throw new MalformedBodyException(e.getMessage());
      }
    }

    private static List<Integer> indexes(BodyReader in) {
      long count = in.zigzag();
      if (count < 0 || count > MAX_REFERENCE_DEPTH) {
        throw new MalformedBodyException(
            "there are no message indexes after the id of a Protobuf schema");
      }
      return count == 0
          ? List.of(0)
          : Stream.generate(() -> (int) in.zigzag()).limit(count).toList();
    }
  }

  private final RegistryApi api;
  private final Map<Object, Entry> entries = new HashMap<>();
  private final Map<String, SchemaText> referenced = new HashMap<>();

  private SchemaStore(RegistrySettings settings) {
    api = new RegistryApi(settings);
  }

  static SchemaStore of(RegistrySettings settings) {
    return STORES.computeIfAbsent(settings, SchemaStore::new);
  }

  /** Empty if the registry says that it has no such schema; any other failure is thrown. */
  synchronized Optional<Entry> find(Object id) {
    if (!entries.containsKey(id)) {
      Reply reply = api.get((id instanceof UUID ? "/schemas/guids/" : "/schemas/ids/") + id);
      if (reply.isUnknown()) {
        return Optional.empty();
      }
      String name = "schema " + id;
      SchemaText text = text(name, reply, 0);
      entries.put(id, new Entry(reply.body().path("schemaType").asText("AVRO"), text));
    }
    return Optional.ofNullable(entries.get(id));
  }

  private SchemaText text(String name, Reply reply, int depth) {
    if (!reply.isOk() || !reply.body().path("schema").isTextual()) {
      throw api.refusal("to give " + name, reply);
    }
    if (depth > MAX_REFERENCE_DEPTH) {
      throw new SpateException(
          "in "
              + api.settings()
              + ", "
              + name
              + " refers to itself, or lies more than "
              + MAX_REFERENCE_DEPTH
              + " references deep");
    }
    List<SchemaText> imports = new ArrayList<>();
    for (JsonNode reference : reply.body().path("references")) {
      String path =
          "/subjects/"
              + RegistryApi.segment(reference.path("subject").asText())
              + "/versions/"
              + reference.path("version").asInt()
              + "?deleted=true";
      String imported = api.shown(reference.path("name").asText());
      SchemaText text = referenced.get(path + imported);
      if (text == null) {
        text = text(imported, api.get(path), depth + 1);
        referenced.put(path + imported, text);
      }
      imports.add(text);
    }
    return new SchemaText(name, reply.body().path("schema").asText(), imports);
  }
}
