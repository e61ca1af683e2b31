package dev.spate.generator.internal.plan;

import dev.spate.generator.ColumnType;
import dev.spate.generator.Fault;
import dev.spate.generator.Schema;
import dev.spate.generator.Topic;
import dev.spate.generator.internal.format.TypeOutline;
import dev.spate.generator.internal.plan.TopicSchemas.Place;
import dev.spate.generator.internal.plan.TopicSchemas.Side;
import dev.spate.generator.internal.value.Kind;
import dev.spate.generator.internal.value.Type;
import dev.spate.generator.internal.yaml.Position;
import dev.spate.generator.internal.yaml.YamlNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Gathers the topics that a template writes to. Several streams or steps may share one. */
final class TopicCollector {
  private static final int DEFAULT_PARTITIONS = 4;

  private final Map<String, Type> valueTypes = new LinkedHashMap<>();
  private final Map<String, Integer> partitions = new HashMap<>();

  private final TopicSchemas schemas;
  final KeyCollector keys = new KeyCollector();

  TopicCollector(TopicSchemas schemas) {
    this.schemas = schemas;
  }

  void add(String name, Position position, Optional<YamlNode> partitionCount, Type value) {
    if (!Topic.isValidName(name)) {
      throw position.error(
          "'"
              + name
              + "' cannot be a topic, whose name has up to 249 of a-z, A-Z, 0-9, '.', '_' and '-'; give a 'topic' that does");
    }
    position.locating(() -> valueTypes.merge(name, TypeOutline.withoutRows(value), Type::union));
    partitionCount.ifPresent(
        node -> {
          int count = (int) node.whole("'partitions'", 1, 10_000);
          Integer earlier = partitions.put(name, count);
          if (earlier != null && earlier != count) {
            throw node.error(
                "the topic '%s' has %s partitions above, and %s here"
                    .formatted(name, earlier, count));
          }
        });
  }

  Map<String, Topic> byName(List<RecordSource> sources) {
    Set<String> withTombstoneFaults =
        sources.stream()
            .filter(source -> source.faults().kinds().contains(Fault.TOMBSTONE))
            .flatMap(source -> source.events().stream().map(EventPlan::emitter))
            .filter(Objects::nonNull)
            .map(Emitter::topic)
            .collect(Collectors.toSet());
    Set<String> withEvents =
        sources.stream()
            .filter(source -> !source.isTable())
            .flatMap(source -> source.emitters().stream().map(Emitter::topic))
            .collect(Collectors.toSet());
    Map<String, Topic> topics = new LinkedHashMap<>();
    valueTypes.forEach(
        (name, type) ->
            topics.put(
                name,
                topic(name, type, !withEvents.contains(name), withTombstoneFaults.contains(name))));
    return topics;
  }

  private Topic topic(String name, Type written, boolean isTable, boolean hasTombstoneFault) {
    Schema key = schemas.of(new Place(name, Side.KEY));
    Schema value = schemas.of(new Place(name, Side.VALUE));
    ColumnType type =
        value != null && value.type() instanceof ColumnType.Struct record
            ? record
            : written.columnType();
    return new Topic(
        name,
        partitions.getOrDefault(name, DEFAULT_PARTITIONS),
        written.kind() == Kind.MAP ? ((ColumnType.Struct) type).fields() : List.of(),
        key,
        value,
        keys.of(name, key != null, isTable, hasTombstoneFault || written.nullable()));
  }
}
