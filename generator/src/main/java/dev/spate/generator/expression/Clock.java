package dev.spate.generator.expression;

import dev.spate.generator.value.Frame;
import dev.spate.generator.value.Type;
import dev.spate.generator.value.Value;

/**
 * The slots that say which row, event or step is being computed.
 *
 * @param first the first of three slots: the index, the due time, and the time that the event shows
 */
public record Clock(Scope.Seed seed, int first) {
  public static Clock allocate(Compilation compilation) {
    return new Clock(Scope.Seed.allocate(compilation), compilation.allocate(3));
  }

  public void enter(Frame frame, long seedBits, long index, long due, long time) {
    seed.enter(frame, seedBits);
    frame.slots[first] = index;
    frame.slots[first + 1] = due;
    frame.slots[first + 2] = time;
  }

  /** For a table, whose rows have no time of their own. */
  public void enter(Frame frame, long index) {
    seed.enter(frame, index);
    frame.slots[first] = index;
  }

  public Value index() {
    return Value.slot(Type.INTEGER, first);
  }

  Value due() {
    return Value.slot(Type.TIME, first + 1);
  }

  Value time() {
    return Value.slot(Type.TIME, first + 2);
  }
}
