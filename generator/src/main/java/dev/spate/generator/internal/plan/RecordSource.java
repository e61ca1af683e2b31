package dev.spate.generator.internal.plan;

import dev.spate.generator.internal.schedule.Rate;
import dev.spate.generator.internal.schedule.Schedule;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Something that sends records: a table with a topic, a stream or a flow. */
public sealed interface RecordSource permits IndexedSource, Flow {
  String name();

  /** One for a table or a stream, and one for each step of a flow. */
  List<EventPlan> events();

  /** Those of its events, and of their children. */
  default List<Emitter> emitters() {
    return events().stream().flatMap(EventPlan::emitters).toList();
  }

  /** Whether it reads or changes what a run remembers, and so must be computed from its start. */
  default boolean hasState() {
    return events().stream().anyMatch(EventPlan::hasState);
  }

  /** The rate as written, before any scaling. A table, or a flow with a count, has none. */
  Optional<Rate> rate();

  /** When its events or instances are due. A table has none. */
  @Nullable Schedule schedule();

  /** How many rows, events or instances it has, or {@link Schedule#HORIZON} if they have no end. */
  long size();

  FaultSelector faults();

  default boolean isTable() {
    return false;
  }
}
