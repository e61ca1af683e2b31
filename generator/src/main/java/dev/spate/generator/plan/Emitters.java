package dev.spate.generator.plan;

import dev.spate.generator.BadInputException;
import dev.spate.generator.expression.Binding;
import dev.spate.generator.expression.Field;
import dev.spate.generator.expression.Scope;
import dev.spate.generator.text.Names;
import dev.spate.generator.value.Eval;
import dev.spate.generator.value.Hot;
import dev.spate.generator.value.Kind;
import dev.spate.generator.value.Ops;
import dev.spate.generator.value.Type;
import dev.spate.generator.value.Value;
import dev.spate.generator.yaml.Mapping;
import dev.spate.generator.yaml.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/** Compiles what surrounds a value: topic, key, headers, timestamp and formats. */
final class Emitters {
  private static final List<String> KEYS =
      List.of("topic", "partitions", "key", "headers", "timestamp", "format", "keyFormat");
  private static final List<String> FORMATS = List.of("json", "text");

  private final Topics topics;
  private final String topicPrefix;

  Emitters(Topics topics, String topicPrefix) {
    this.topics = topics;
    this.topicPrefix = topicPrefix;
  }

  /** The keys that this class reads, after {@code others}. */
  static List<String> keysWith(String... others) {
    return Stream.concat(Stream.of(others), KEYS.stream()).toList();
  }

  /** {@code settings} finds a key of the stream or table, or of the step and then its flow. */
  Emitter compile(
      Mapping.Entry origin, Function<String, Optional<Node>> settings, Body body, Field owner) {
    Scope scope = body.scope();
    Emitter.Part key =
        settings
            .apply("key")
            .map(node -> scope.bind(node, owner.child("key", node)))
            .map(
                binding ->
                    part(
                        binding,
                        isJson(
                            settings.apply("keyFormat"),
                            binding.type(),
                            isContainer(binding.type()))))
            .orElse(new Emitter.Written(Value.NULL.eval(), Value.NULL.text()));
    List<String> headerNames = new ArrayList<>();
    List<Emitter.Part> headers = new ArrayList<>();
    for (Mapping.Entry header :
        settings
            .apply("headers")
            .map(node -> node.mapping("'headers'").entries())
            .orElse(List.of())) {
      headerNames.add(header.name());
      headers.add(
          part(
              scope.bind(
                  header.value(),
                  owner.child("headers", header.value()).child(header.name(), header.value())),
              false));
    }
    Eval timestamp =
        settings
            .apply("timestamp")
            .map(node -> timestamp(scope.bind(node, owner.child("timestamp", node))))
            .orElse(null);

    Binding value = body.whole();
    Kind kind = value.type().kind();
    boolean isJson =
        isJson(settings.apply("format"), value.type(), kind != Kind.TEXT && kind != Kind.TIME);
    Optional<Node> topicNode = settings.apply("topic");
    String topic = topicPrefix + topicNode.map(node -> node.text("'topic'")).orElse(origin.name());
    topics.add(
        topic,
        topicNode.map(Node::position).orElse(origin.position()),
        settings.apply("partitions"),
        value.type());
    Emitter.Parts parts =
        new Emitter.All(part(value, isJson), key, headers.toArray(Emitter.Part[]::new));
    return new Emitter(
        origin.name(),
        topic,
        isJson,
        List.copyOf(headerNames),
        new Hot<>(parts, Emitter.Parts.class),
        timestamp,
        body.typed());
  }

  static boolean isContainer(Type type) {
    return type.kind() == Kind.MAP || type.kind() == Kind.LIST || type.kind() == Kind.ROW;
  }

  private static boolean isJson(Optional<Node> format, Type type, boolean byDefault) {
    if (format.isEmpty()) {
      return byDefault;
    }
    String name = format.get().text("a format");
    if (!FORMATS.contains(name)) {
      throw format
          .get()
          .position()
          .error("there is no format '" + name + "'" + Names.hint(name, FORMATS));
    }
    return name.equals("json") || isContainer(type);
  }

  private static Emitter.Part part(Binding binding, boolean isJson) {
    Value presence = binding.type().nullable() ? binding.whole() : Value.constant(Type.INTEGER, 0);
    Value value = binding.inPlace();
    return new Emitter.Written(
        presence.eval(), binding.site().locating(isJson ? value.json() : value.text()));
  }

  private static Eval timestamp(Binding binding) {
    Kind kind = binding.type().kind();
    if (kind != Kind.TIME && kind != Kind.INTEGER && kind != Kind.NULL) {
      throw binding
          .site()
          .position()
          .error(
              "'timestamp' must be a time, as in ${time}, or milliseconds since 1970, but is "
                  + kind);
    }
    LongUnaryOperator millis =
        value -> {
          if (value < 0) {
            throw new BadInputException("a Kafka timestamp cannot be before 1970");
          }
          return kind == Kind.TIME ? value / 1000 : value;
        };
    return binding
        .site()
        .entry(
            binding
                .site()
                .position()
                .locating(() -> Ops.of(Type.INTEGER, binding.inPlace(), millis))
                .eval());
  }
}
