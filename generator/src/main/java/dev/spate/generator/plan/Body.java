package dev.spate.generator.plan;

import dev.spate.generator.expression.Binding;
import dev.spate.generator.expression.Field;
import dev.spate.generator.expression.Fields;
import dev.spate.generator.expression.Nodes;
import dev.spate.generator.expression.Scope;
import dev.spate.generator.value.Kind;
import dev.spate.generator.value.Site;
import dev.spate.generator.value.Type;
import dev.spate.generator.value.Value;
import dev.spate.generator.yaml.Node;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The {@code value} of a stream or step, or the row of a table, whose fields others may name. */
final class Body {
  private final Scope scope;
  private final Site site;
  private final Map<String, Binding> fields;
  private final Supplier<Value> build;
  private @Nullable Binding whole;

  private Body(Scope scope, Site site, Map<String, Binding> fields, Supplier<Value> build) {
    this.scope = scope;
    this.site = site;
    this.fields = fields;
    this.build = build;
  }

  static Body of(Fields fields, Site site) {
    return new Body(fields.scope(), site, fields.bindings(), fields::toValue);
  }

  static Body compile(Node node, Scope scope, Field owner) {
    Field field = owner.child("value", node);
    if (Nodes.isFields(node)) {
      return of(new Fields(scope).addAll(node.mapping("a value").entries(), field), field.site());
    }
    Binding value = scope.bind(node, field);
    Body body = new Body(scope, field.site(), Map.of(), value::inPlace);
    body.whole = value;
    return body;
  }

  /** The scope in which the value's own fields can be named. */
  Scope scope() {
    return scope;
  }

  /** The whole value. Ask for it last: fields that were named by then are computed only once. */
  Binding whole() {
    if (whole == null) {
      whole = scope.bind(site, build);
    }
    return whole;
  }

  Emitter.Typed typed() {
    Map<String, Value> values = new LinkedHashMap<>();
    fields.forEach((name, field) -> values.put(name, field.exported()));
    return new Emitter.Typed(whole().exported(), values);
  }

  Collection<String> fieldNames() {
    if (!fields.isEmpty()) {
      return fields.keySet();
    }
    Type type = whole().type();
    return type.kind() == Kind.ROW
        ? type.rows().fieldNames()
        : type.kind() == Kind.MAP ? type.fieldNames() : List.of();
  }

  /** The fields of a map that is written out in the template; otherwise none. */
  Map<String, Binding> written() {
    return fields;
  }

  /** One of {@link #fieldNames}, for use in the same event. */
  Value field(String name) {
    Binding field = fields.get(name);
    return field != null ? field.whole() : whole().field(name);
  }

  /** One of {@link #fieldNames}, for use from another table or stream. */
  Value exported(String name) {
    Binding field = fields.get(name);
    return field != null ? field.exported() : whole().field(name);
  }
}
