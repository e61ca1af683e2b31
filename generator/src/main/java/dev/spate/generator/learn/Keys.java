package dev.spate.generator.learn;

import dev.spate.generator.learn.Column.Kind;
import java.util.List;

/** Tells a map's field names from keys that are data, as in {@code {"ana@example.com": 3}}. */
final class Keys {
  private static final int MANY = 20;

  private Keys() {}

  /** The fields that a template may show. */
  static List<Column> kept(Column map) {
    boolean large = map.count(Kind.MAP) >= Profile.LARGE_SAMPLE;
    long rare = map.fields().stream().filter(field -> field.count() < Profile.MIN_COUNT).count();
    // A map with both of these would be read as a list.
    boolean likeList = map.field("repeat") != null && map.field("of") != null;
    return map.fields().stream()
        .filter(field -> !(large && rare > MANY && field.count() < Profile.MIN_COUNT))
        .filter(field -> !(likeList && field.name().equals("of")))
        .filter(field -> !PersonalText.holdsDetails(field.name()))
        .filter(field -> !(field.name().contains(" ") && PersonalText.holdsName(field.name())))
        .toList();
  }
}
