package dev.spate.generator.internal.plan;

import dev.spate.generator.BadInputException;
import dev.spate.generator.Topic;
import dev.spate.generator.internal.text.Suggestions;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * A compiled template: its tables with a topic, streams and flows, in the order of the file.
 *
 * @param picks by the name of every table, stream and flow, those that it picks from
 */
public record CompiledTemplate(
    long startMicros,
    int slotCount,
    List<RecordSource> sources,
    Map<String, Topic> topics,
    Map<String, Set<String>> picks) {
  /** The same template with no source but this one, which must share no state with the others. */
  public CompiledTemplate with(RecordSource source) {
    return new CompiledTemplate(startMicros, slotCount, List.of(source), topics, picks);
  }

  /** The emitters that {@code names} select, by their source or their topic. None selects all. */
  public Predicate<Emitter> selection(Collection<String> names) {
    Set<String> sourceNames = sources.stream().map(RecordSource::name).collect(Collectors.toSet());
    for (String name : names) {
      if (!sourceNames.contains(name) && !topics.containsKey(name)) {
        Set<String> known = new HashSet<>(sourceNames);
        known.addAll(topics.keySet());
        throw new BadInputException(
            Suggestions.unknown("the template sends no stream, flow, table or topic", name, known));
      }
    }
    Set<Emitter> parents = Collections.newSetFromMap(new IdentityHashMap<>());
    sources.forEach(source -> source.events().forEach(event -> parents.add(event.emitter())));
    // A source that has its topic's name is taken without its children.
    return emitter ->
        names.isEmpty()
            || (names.contains(emitter.source())
                && (parents.contains(emitter) || !topics.containsKey(emitter.source())))
            || (names.contains(emitter.topic()) && !sourceNames.contains(emitter.topic()));
  }
}
