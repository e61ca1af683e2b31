package dev.spate.generator.plan;

import dev.spate.generator.BadInputException;
import dev.spate.generator.Topic;
import dev.spate.generator.text.Names;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A compiled template: its tables with a topic, streams and flows, in the order of the file. */
public record Plan(
    long startMicros, int slotCount, List<Origin> origins, Map<String, Topic> topics) {
  /** The outputs that {@code names} select, by their origin or their topic. None selects all. */
  public Predicate<Emitter> selection(Collection<String> names) {
    Set<String> origin = origins.stream().map(Origin::name).collect(Collectors.toSet());
    for (String name : names) {
      if (!origin.contains(name) && !topics.containsKey(name)) {
        Set<String> known = new HashSet<>(origin);
        known.addAll(topics.keySet());
        throw new BadInputException(
            "the template sends no stream, flow, table or topic '"
                + name
                + "'"
                + Names.hint(name, known));
      }
    }
    return emitter ->
        names.isEmpty()
            || names.contains(emitter.origin())
            || (names.contains(emitter.topic()) && !origin.contains(emitter.topic()));
  }
}
