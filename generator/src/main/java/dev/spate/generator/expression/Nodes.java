package dev.spate.generator.expression;

import dev.spate.generator.value.Boxes;
import dev.spate.generator.value.Containers;
import dev.spate.generator.value.Value;
import dev.spate.generator.yaml.Mapping;
import dev.spate.generator.yaml.Node;
import dev.spate.generator.yaml.Scalar;
import java.util.ArrayList;
import java.util.List;

/** Compiles a part of an event as it is written in YAML. */
public final class Nodes {
  private Nodes() {}

  /** Whether the node is a map of fields, and not a list of varying length. */
  public static boolean isFields(Node node) {
    return node instanceof Mapping map && !Repeats.isRepeat(map.byName().keySet());
  }

  static Value compile(Node node, Scope scope, Field field) {
    return scope.compilation.deeper(
        () -> {
          if (node instanceof Scalar scalar) {
            return scalar(scalar, scope, field);
          }
          if (node instanceof Mapping map) {
            return isFields(map)
                ? new Fields(scope).addAll(map.entries(), field).toValue()
                : Repeats.compile(map, scope, field);
          }
          List<Containers.Member> items = new ArrayList<>();
          for (Node item : node.list("a list")) {
            Binding binding = scope.bind(item, field.child(Integer.toString(items.size()), item));
            items.add(new Containers.Member("", binding.inPlace(), binding.site()));
          }
          return Containers.list(items);
        });
  }

  private static Value scalar(Scalar scalar, Scope scope, Field field) {
    if (scalar.plain() && !scalar.text().contains("${")) {
      return Boxes.constant(Boxes.ofPlain(scalar.text()));
    }
    Expressions expressions = new Expressions(scalar, field);
    List<Value> parts =
        Parser.parts(scalar).stream().map(part -> expressions.compile(part, scope)).toList();
    return parts.size() == 1 ? parts.get(0) : TextFunctions.concat(parts);
  }
}
