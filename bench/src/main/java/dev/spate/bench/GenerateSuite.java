package dev.spate.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.spate.bench.results.Figure;
import dev.spate.bench.results.FigureTable;
import dev.spate.generator.Event;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Generation in memory, and whether its speed costs any variety. */
final class GenerateSuite {
  private static final String BASELINE = "Datafaker, Jackson";

  private GenerateSuite() {}

  static List<Figure> run(Sitting sitting) throws IOException {
    Jmh views = Jmh.run(sitting, GenerateBenchmarks.class, "views");
    Jmh theirViews = Jmh.run(sitting, GenerateBenchmarks.class, "viewsByDatafaker");
    Jmh twoThreads = Jmh.run(sitting, GenerateBenchmarks.class, "viewsOnTwoThreads");
    Jmh shop = Jmh.run(sitting, GenerateBenchmarks.class, "shop");
    Jmh people = Jmh.run(sitting, GenerateBenchmarks.class, "people");
    Jmh theirPeople = Jmh.run(sitting, GenerateBenchmarks.class, "peopleByDatafaker");
    List<Figure> figures =
        new ArrayList<>(
            List.of(
                views
                    .rate("generate.views", "view events, one thread", BASELINE, theirViews)
                    .atLeast(15),
                views.allocation(
                    "generate.views.allocation", "allocation per view event", BASELINE, theirViews),
                twoThreads
                    .rate(
                        "generate.views.twoThreads",
                        "view events, two threads",
                        "one thread",
                        views)
                    .atLeast(1.7),
                shop.rate("generate.shop", "shop events, one thread", "view events", views)
                    .atLeast(0.1),
                people
                    .rate("generate.person", "people, one thread", BASELINE, theirPeople)
                    .atLeast(10),
                people.allocation(
                    "generate.person.allocation", "allocation per person", BASELINE, theirPeople)));
    sitting.say("counting distinct values");
    figures.addAll(variety(sitting.size().pick(200_000, 200_000, 2000)));
    return figures;
  }

  private static List<Figure> variety(int count) throws IOException {
    ObjectMapper json = new ObjectMapper();
    DatafakerEvents baseline = new DatafakerEvents();
    Iterator<Event> events = Workloads.person().events().iterator();
    Map<String, Set<String>> ours = new LinkedHashMap<>();
    Map<String, Set<String>> theirs = new LinkedHashMap<>();
    for (int i = 0; i < count; i++) {
      collect(json.readTree(events.next().value()), ours);
      collect(json.readTree(baseline.json(baseline.person())), theirs);
    }
    List<Figure> figures = new ArrayList<>();
    theirs.forEach(
        (field, values) ->
            figures.add(
                Figure.of(
                        "generate.person.distinct." + field,
                        "distinct " + field + " in " + FigureTable.count(count) + " people",
                        Figure.Unit.COUNT,
                        List.of((double) ours.getOrDefault(field, Set.of()).size()))
                    .against("Datafaker", List.of((double) values.size()))
                    .atLeast(0.9)));
    return figures;
  }

  private static void collect(JsonNode person, Map<String, Set<String>> values) {
    for (Map.Entry<String, JsonNode> field : person.properties()) {
      values
          .computeIfAbsent(field.getKey(), name -> new HashSet<>())
          .add(field.getValue().asText());
    }
  }
}
