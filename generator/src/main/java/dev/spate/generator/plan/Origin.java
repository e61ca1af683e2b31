package dev.spate.generator.plan;

import dev.spate.generator.schedule.Rate;
import java.util.List;
import java.util.Optional;

/** Something that sends records: a table with a topic, a stream or a flow. */
public sealed interface Origin permits Series, Flow {
  String name();

  List<Emitter> emitters();

  /** The rate as the template has it, before any scaling. A table or a fleet has none. */
  Optional<Rate> rate();

  Faults faults();
}
