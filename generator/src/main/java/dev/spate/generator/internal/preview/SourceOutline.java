package dev.spate.generator.internal.preview;

import dev.spate.generator.Template;
import dev.spate.generator.internal.plan.CompiledTemplate;
import dev.spate.generator.internal.plan.Emitter;
import dev.spate.generator.internal.plan.EventPlan;
import dev.spate.generator.internal.plan.Flow;
import dev.spate.generator.internal.plan.RecordSource;
import dev.spate.generator.internal.run.RunPlan;
import dev.spate.generator.internal.schedule.Schedule;
import dev.spate.generator.internal.text.Times;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table, stream or flow, as a diagram shows it.
 *
 * @param kind {@code table}, {@code stream} or {@code flow}
 * @param size its rows, events or instances, or null if they have no end or are not sent
 * @param picks the tables, streams and flows that it picks from
 * @param steps a flow's steps; a stream, or a table that is sent, has one without a name
 * @param rates the events or instances a second in each 5 minutes of the first day, if it has a
 *     rate
 */
public record SourceOutline(
    String name,
    String kind,
    @Nullable Long size,
    List<String> picks,
    List<Step> steps,
    List<Double> rates)
    implements Serializable {
  private static final long PERIOD_SECONDS = 300;

  /** {@code next} names the steps that may follow. */
  public record Step(String name, List<String> topics, List<String> next) implements Serializable {}

  /** Tables first, and then streams and flows, in the order of the file. */
  public static List<SourceOutline> of(Template template) {
    CompiledTemplate compiled = RunPlan.of(template).compiled();
    Map<String, SourceOutline> outlines = new LinkedHashMap<>();
    compiled
        .picks()
        .forEach(
            (name, picks) ->
                outlines.put(
                    name,
                    new SourceOutline(
                        name, "table", null, List.copyOf(picks), List.of(), List.of())));
    for (RecordSource source : compiled.sources()) {
      outlines.computeIfPresent(
          source.name(),
          (name, unsent) ->
              new SourceOutline(
                  name,
                  source.isTable() ? "table" : source instanceof Flow ? "flow" : "stream",
                  source.size() == Schedule.HORIZON ? null : source.size(),
                  unsent.picks(),
                  steps(source),
                  rates(source, compiled.startMicros())));
    }
    return List.copyOf(outlines.values());
  }

  private static List<Step> steps(RecordSource source) {
    if (!(source instanceof Flow flow)) {
      return List.of(new Step("", topics(source.events().get(0)), List.of()));
    }
    List<Step> steps = new ArrayList<>();
    for (Flow.Step step : flow.steps()) {
      List<String> next =
          step.targets().stream()
              .filter(to -> to != Flow.END)
              .distinct()
              .map(to -> flow.steps().get(to).name())
              .toList();
      steps.add(new Step(step.name(), topics(step.event()), next));
    }
    return steps;
  }

  private static List<String> topics(EventPlan event) {
    return event.emitters().map(Emitter::topic).distinct().toList();
  }

  private static List<Double> rates(RecordSource source, long start) {
    Schedule schedule = source.schedule();
    if (schedule == null || source.rate().isEmpty()) {
      return List.of();
    }
    List<Double> rates = new ArrayList<>();
    long period = PERIOD_SECONDS * Times.SECOND;
    for (long from = start; from < start + Times.DAY; from += period) {
      long count = schedule.countBefore(from + period) - schedule.countBefore(from);
      rates.add((double) count / PERIOD_SECONDS);
    }
    return rates;
  }
}
