package dev.spate.generator.internal.preview;

import static java.util.Objects.requireNonNull;

import dev.spate.generator.Event;
import dev.spate.generator.EventBatch;
import dev.spate.generator.Template;
import dev.spate.generator.internal.plan.CompiledTemplate;
import dev.spate.generator.internal.plan.Emitter;
import dev.spate.generator.internal.plan.Flow;
import dev.spate.generator.internal.plan.RecordSource;
import dev.spate.generator.internal.run.LaneMerger;
import dev.spate.generator.internal.run.RunPlan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Takes some records of each topic of a template, without faults. The first events of a whole run
 * would not do, since they miss a slow stream, and the step that comes days after a flow's first.
 */
public final class TopicSampler {
  private static final int RECORDS = 1000;
  private static final int FLOW_EVENTS = 5000;

  /** How far to look for the records of a topic that has few. */
  private static final int MAX_EVENTS = 30_000;

  /**
   * A source that sends nothing, as with a {@code when} that is false, reports every 4,096 steps.
   */
  private static final int MAX_SILENT_REPORTS = 250;

  private static final int MAX_TOPIC_CHARS = 4 << 20;

  private final Map<String, List<Event>> records = new LinkedHashMap<>();
  private final Map<String, Long> chars = new HashMap<>();
  private final int most;
  private final boolean ended;

  /** Keeps up to {@code most} records of each topic, from at most {@code events} events. */
  private TopicSampler(RunPlan plan, int most, int events) {
    this.most = most;
    plan.topics().forEach(topic -> records.put(topic.name(), new ArrayList<>()));
    try (LaneMerger merger =
        plan.sources().stream().allMatch(RecordSource::isTable)
            ? plan.tables(1)
            : plan.withoutFaults().events(0, events, LaneMerger.END, 1, false, () -> false)) {
      int silent = 0;
      while (silent < MAX_SILENT_REPORTS
          && records.keySet().stream().anyMatch(this::hasRoom)
          && merger.events() < events
          && merger.nextDue() != LaneMerger.END) {
        long before = merger.events();
        merger.take(LaneMerger.END, this::keep);
        silent += merger.events() == before ? 1 : 0;
      }
      ended = merger.events() < events;
    }
  }

  /** By topic, in the order of the file. */
  public static Map<String, List<Event>> of(Template template) {
    RunPlan plan = RunPlan.of(template);
    Map<String, List<Event>> all = new LinkedHashMap<>();
    plan.topics().forEach(topic -> all.put(topic.name(), new ArrayList<>()));
    Set<String> linked = new HashSet<>();
    List<TopicSampler> parts = new ArrayList<>();
    for (RecordSource source : plan.sources()) {
      if (plan.sources().stream().anyMatch(other -> areLinked(source, other))) {
        linked.add(source.name());
      } else if (source instanceof Flow flow && flow.rate().isPresent()) {
        parts.add(wholeInstances(plan.compiled(), flow));
      } else {
        parts.add(first(plan, Set.of(source.name())));
      }
    }
    parts.add(first(plan, linked));
    for (TopicSampler part : parts) {
      part.records.forEach((topic, events) -> requireNonNull(all.get(topic)).addAll(events));
    }
    return all;
  }

  /** Whether two sources must run together, because they share state or a topic. */
  private static boolean areLinked(RecordSource one, RecordSource other) {
    return !one.name().equals(other.name())
        && !one.isTable()
        && !other.isTable()
        && ((one.hasState() && other.hasState())
            || !Collections.disjoint(topics(one), topics(other)));
  }

  private static List<String> topics(RecordSource source) {
    return source.emitters().stream().map(Emitter::topic).toList();
  }

  private static TopicSampler first(RunPlan plan, Set<String> sources) {
    return new TopicSampler(
        plan.only(emitter -> sources.contains(emitter.source())), RECORDS, MAX_EVENTS);
  }

  /** Follows the first instances to their ends, and takes fewer of them if they are long. */
  private static TopicSampler wholeInstances(CompiledTemplate compiled, Flow flow) {
    for (int instances = RECORDS; ; instances /= 10) {
      RunPlan plan = new RunPlan(compiled.with(flow.first(instances)));
      TopicSampler sample = new TopicSampler(plan, FLOW_EVENTS, FLOW_EVENTS);
      if (sample.ended || instances == 1) {
        return sample;
      }
    }
  }

  private boolean hasRoom(String topic) {
    return requireNonNull(records.get(topic)).size() < most
        && chars.getOrDefault(topic, 0L) < MAX_TOPIC_CHARS;
  }

  private void keep(EventBatch batch, int from, int to) {
    for (int record = from; record < to; record++) {
      String topic = batch.topic(record).name();
      if (hasRoom(topic)) {
        Event event = batch.event(record);
        requireNonNull(records.get(topic)).add(event);
        chars.merge(topic, event.value() == null ? 0L : event.value().length(), Long::sum);
      }
    }
  }
}
