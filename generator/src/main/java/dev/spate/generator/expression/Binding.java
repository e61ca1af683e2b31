package dev.spate.generator.expression;

import dev.spate.generator.value.Column;
import dev.spate.generator.value.Columns;
import dev.spate.generator.value.Eval;
import dev.spate.generator.value.Frame;
import dev.spate.generator.value.Kind;
import dev.spate.generator.value.Members;
import dev.spate.generator.value.Site;
import dev.spate.generator.value.Type;
import dev.spate.generator.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * A {@code let} or a field. It is computed when first named in an event and at most once, so one
 * that nothing needs costs nothing.
 */
public final class Binding implements Named {
  private final Compilation compilation;
  private final Site site;
  private final Scope.Seed seed;
  private final Value value;
  private final int depth;
  private @Nullable Value remembered;

  Binding(Compilation compilation, Site site, Scope.Seed seed, Value value, int depth) {
    this.compilation = compilation;
    this.site = site;
    this.seed = seed;
    this.value = value;
    this.depth = depth;
  }

  public Site site() {
    return site;
  }

  public Type type() {
    return value.type();
  }

  /** The value for those who name it. */
  @Override
  public Value whole() {
    compilation.reach(depth);
    if (value.isConstant()) {
      return value;
    }
    if (remembered == null) {
      Eval memo = new Memo(site.locating(value.eval()), seed.generation(), compilation.allocate(2));
      remembered =
          value.kind() == Kind.MAP
              ? new Value(value.type(), memo, value.json(), value.text(), value.facts())
              : Value.of(value.type(), memo).with(value.facts());
    }
    return remembered;
  }

  @Override
  public Value field(String name) {
    return Members.field(value.facts().fields().isEmpty() ? whole() : value, name);
  }

  /** The value for its own place: remembered if anything has named it, and otherwise direct. */
  public Value inPlace() {
    compilation.reach(depth);
    return remembered == null ? value : remembered;
  }

  /** As {@link #inPlace}, for use from another table or stream: its failures name this field. */
  public Value exported() {
    Value own = inPlace();
    return own.isConstant()
        ? own
        : new Value(
            own.type(),
            site.locating(own.eval()),
            site.locating(own.json()),
            site.locating(own.text()),
            own.facts());
  }

  private record Memo(Eval compute, int generation, int slot) implements Eval {
    @Override
    public long eval(Frame frame) {
      long[] slots = frame.slots;
      if (slots[slot + 1] != slots[generation]) {
        slots[slot] = compute.eval(frame);
        slots[slot + 1] = slots[generation];
      }
      return slots[slot];
    }

    @Override
    public @Nullable Column column(Columns columns) {
      return columns.named(slot, generation, compute);
    }
  }
}
