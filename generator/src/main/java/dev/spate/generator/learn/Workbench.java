package dev.spate.generator.learn;

import dev.spate.generator.learn.Column.Kind;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the parts of one template share while it is learned: names, tables, notes and profiles. */
final class Workbench {
  /** What a note says of the fields that it lists. */
  enum Note {
    PERSONAL("Personal values and ids are replaced by generators in"),
    RARE("Rare, private or very many values are replaced by generators in"),
    DATE_ORDER("Check the order of day and month, which the sample leaves open, in"),
    KEYS("Keys that are data, too many or not expressible are left out of");

    private final String text;

    Note(String text) {
      this.text = text;
    }
  }

  private static final int MAX_LISTED = 40;

  private record Key(Column column, Kind kind) {}

  private final String stream;
  private final long records;
  private final Identifiers names = new Identifiers();
  private final Map<String, Draft.Table> tables = new LinkedHashMap<>();
  private final Map<Note, Set<String>> notes = new EnumMap<>(Note.class);
  private final Map<Key, Profile> profiles = new HashMap<>();

  Workbench(String stream, long records) {
    this.stream = stream;
    this.records = records;
  }

  String stream() {
    return stream;
  }

  Identifiers names() {
    return names;
  }

  Map<String, Draft.Table> tables() {
    return tables;
  }

  Profile profile(Column column, Kind kind) {
    return profiles.computeIfAbsent(
        new Key(column, kind), key -> new Profile(column, kind, stream, records));
  }

  void note(Note note, Column column) {
    notes.computeIfAbsent(note, unused -> new LinkedHashSet<>()).add(column.path());
  }

  List<String> notes() {
    List<String> lines = new ArrayList<>();
    notes.forEach(
        (note, paths) -> {
          String listed = String.join(", ", paths.stream().limit(MAX_LISTED).toList());
          String more =
              paths.size() > MAX_LISTED ? " and " + (paths.size() - MAX_LISTED) + " more" : "";
          lines.add(note.text + ": " + listed + more);
        });
    return lines;
  }
}
