package dev.spate.generator.yaml;

import dev.spate.generator.text.Names;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A YAML map, in the order written. */
public record Mapping(Position position, Map<String, Entry> byName) implements Node {
  /** One name and its value. The position is the name's. */
  public record Entry(String name, Position position, Node value) {}

  public Mapping {
    byName = Collections.unmodifiableMap(new LinkedHashMap<>(byName));
  }

  public Collection<Entry> entries() {
    return byName.values();
  }

  public boolean has(String name) {
    return byName.containsKey(name);
  }

  public Optional<Node> find(String name) {
    return Optional.ofNullable(byName.get(name)).map(Entry::value);
  }

  public Node require(String name, String owner) {
    return find(name).orElseThrow(() -> position.error(owner + " needs '" + name + "'"));
  }

  /** The entries of the map under {@code name}, or none if it is not there. */
  public Collection<Entry> section(String name) {
    return find(name).map(node -> node.mapping("'" + name + "'").entries()).orElse(List.of());
  }

  /** Refuses any key but the given ones. */
  public Mapping allowing(String owner, List<String> keys) {
    for (Entry entry : entries()) {
      if (!keys.contains(entry.name())) {
        throw entry
            .position()
            .error(owner + " has no key '" + entry.name() + "'" + Names.hint(entry.name(), keys));
      }
    }
    return this;
  }
}
