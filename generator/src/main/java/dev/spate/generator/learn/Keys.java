package dev.spate.generator.learn;

import dev.spate.generator.expression.Repeats;
import dev.spate.generator.learn.Column.Kind;
import java.util.List;

/** Tells a map's field names from keys that are data, as in {@code {"ana@example.com": 3}}. */
final class Keys {
  static final String LIKE_LIST =
      "a template reads a map with 'repeat' and 'of' or 'let' as a list";

  private static final int MANY = 20;

  private Keys() {}

  /** The fields that a template may show. */
  static List<Column> kept(Column map) {
    boolean large = map.count(Kind.MAP) >= Profile.LARGE_SAMPLE;
    long rare = map.fields().stream().filter(field -> field.count() < Profile.MIN_COUNT).count();
    boolean likeList = Repeats.isRepeat(map.fields().stream().map(Column::name).toList());
    return map.fields().stream()
        .filter(field -> !(large && rare > MANY && field.count() < Profile.MIN_COUNT))
        .filter(field -> !(likeList && field.name().equals("repeat")))
        .filter(field -> !PersonalText.holdsDetails(field.name()))
        .filter(field -> !(field.name().contains(" ") && PersonalText.holdsName(field.name())))
        .toList();
  }
}
