package dev.spate.generator.learn;

import java.util.ArrayList;
import java.util.List;

/**
 * Where in an event a schema's value goes.
 *
 * @param owner the name of the map or stream that holds it
 * @param enclosing the named types that it is inside, by which recursion is cut off
 */
record Slot(String owner, String name, String path, int depth, List<Object> enclosing) {
  /** A recursive type appears inside itself once. */
  private static final int MAX_REPEATS = 2;

  static Slot root(String stream) {
    return new Slot("", stream, "value", 0, List.of());
  }

  Slot field(String field) {
    return new Slot(name, field, depth == 0 ? field : path + "." + field, depth + 1, enclosing);
  }

  Slot item() {
    return new Slot(owner, name, path + "[]", depth + 1, enclosing);
  }

  @SuppressWarnings("ReferenceEquality") // Two types may be spelled alike.
  Slot inside(Object type) throws Unmet {
    if (enclosing.stream().filter(outer -> outer == type).count() >= MAX_REPEATS
        || depth > Sampler.MAX_DEPTH) {
      throw new Unmet("the type holds itself without end");
    }
    List<Object> types = new ArrayList<>(enclosing);
    types.add(type);
    return new Slot(owner, name, path, depth, types);
  }

  Meaning meaning() {
    return depth == 0 ? Meaning.OTHER : FieldNames.meaning(owner, name);
  }

  boolean isOwnId() {
    return depth == 1 && meaning() == Meaning.ID && Ids.isOwn(owner, name);
  }
}
