package dev.spate.generator.internal.plan;

import dev.spate.generator.internal.expression.ChildItems;
import dev.spate.generator.internal.expression.Effects;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one row, event, step or child does: its effects, then its record, then its children.
 *
 * @param emitter null for a step that sends nothing
 */
public record EventPlan(Effects effects, @Nullable Emitter emitter, List<Child> children) {
  /** A record for each item of a list. */
  public record Child(ChildItems items, EventPlan plan) {}

  /** This plan, and then those of its children and theirs. */
  private Stream<EventPlan> withDescendants() {
    return Stream.concat(
        Stream.of(this), children.stream().flatMap(child -> child.plan().withDescendants()));
  }

  /** Its own, and those of its children and theirs. */
  public Stream<Emitter> emitters() {
    return withDescendants().map(EventPlan::emitter).filter(Objects::nonNull);
  }

  public boolean hasState() {
    return effects.hasState()
        || children.stream().anyMatch(child -> child.items().hasState() || child.plan().hasState());
  }
}
