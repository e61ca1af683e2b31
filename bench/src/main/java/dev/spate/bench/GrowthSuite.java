package dev.spate.bench;

import dev.spate.bench.load.Workload;
import dev.spate.bench.query.Engine;
import dev.spate.bench.query.Outcome;
import dev.spate.bench.query.Query;
import dev.spate.bench.query.ViewQueries;
import dev.spate.bench.results.Amounts;
import dev.spate.bench.results.Figure;
import dev.spate.bench.results.Figure.Unit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Ten times the events, the keys or the partitions: the time of a top ten, and the live heap. */
final class GrowthSuite {
  private static final String USERS = "tables.users.rows";
  private static final String PARTITIONS = "streams.netflix_view.partitions";

  private GrowthSuite() {}

  static List<Figure> run(Sitting sitting) throws IOException {
    int events = sitting.size().pick(2_000_000, 300_000, 1000);
    int keys = sitting.size().pick(100_000, 20_000, 100);
    // Evenly drawn, so that the state does hold that many keys.
    Workload base =
        Workload.VIEWS
            .with("streams.netflix_view.let.user", "${pick(users)}")
            .with(USERS, keys)
            .with(PARTITIONS, 4);
    Query query = new ViewQueries(base, sitting.settings().spark().setup()).topTen();

    Engine engine = sitting.engine();
    sitting.say("filling topics with ten times the events, keys and partitions");
    try (Backlog small = new Backlog(sitting, base, events);
        Backlog longer = new Backlog(sitting, base, 10L * events);
        Backlog wider = new Backlog(sitting, base.with(USERS, 10 * keys), events);
        Backlog parted = new Backlog(sitting, base.with(PARTITIONS, 40), events)) {
      small.follow(engine, query);
      List<List<Outcome>> runs =
          Turns.take(
              sitting.size().pick(3, 1, 1),
              List.of(
                  () -> small.follow(engine, query),
                  () -> longer.follow(engine, query),
                  () -> wider.follow(engine, query),
                  () -> parted.follow(engine, query)));
      List<Figure> figures = new ArrayList<>();
      figures.addAll(figures("events", events, runs.get(1), runs.get(0)));
      figures.addAll(figures("keys", keys, runs.get(2), runs.get(0)));
      figures.addAll(figures("partitions", 4, runs.get(3), runs.get(0)));
      return figures;
    }
  }

  private static List<Figure> figures(
      String what, long count, List<Outcome> large, List<Outcome> small) {
    String of = " with " + Amounts.count(10 * count) + " " + what;
    String tenth = "with " + Amounts.count(count);
    return List.of(
        Figure.of("growth." + what, "top ten" + of, Unit.MILLISECONDS, each(large, Outcome::millis))
            .against(tenth, each(small, Outcome::millis))
            .atMost(11),
        Figure.of(
                "growth." + what + ".heap",
                "live heap" + of,
                Unit.MEBIBYTES,
                each(large, Outcome::heapMebibytes))
            .against(tenth, each(small, Outcome::heapMebibytes))
            .atMost(what.equals("keys") ? 11 : 1.5));
  }

  private static List<Double> each(List<Outcome> runs, Function<Outcome, Double> measure) {
    return runs.stream().map(measure).toList();
  }
}
