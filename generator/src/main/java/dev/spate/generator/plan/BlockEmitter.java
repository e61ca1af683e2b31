package dev.spate.generator.plan;

import dev.spate.generator.expression.Clock;
import dev.spate.generator.value.Block;
import dev.spate.generator.value.Column;
import dev.spate.generator.value.Columns;
import dev.spate.generator.value.Eval;
import dev.spate.generator.value.Hot;
import dev.spate.generator.value.Layout;
import dev.spate.generator.value.Press;
import dev.spate.generator.value.Presses;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Writes the same records as an {@link Emitter}, a {@link Block} at a time.
 *
 * @param values writes each value with a line break after it
 * @param missing {@link Emitter#NO_KEY}, or 0
 */
public record BlockEmitter(
    Hot<Block.Step> step,
    int cellCount,
    Press values,
    Press keys,
    Press headers,
    Column timestamp,
    int missing) {

  /** Compiling takes some 50 ms in a cold JVM, so a template that runs briefly is spared it. */
  private static final int REQUESTS_BEFORE_COMPILING = 14;

  /** Gives none until it has been asked often, and then compiles once. */
  static Supplier<Optional<BlockEmitter>> onDemand(Emitter emitter, Clock clock) {
    return new Supplier<>() {
      private int requestsLeft = REQUESTS_BEFORE_COMPILING;
      private Optional<BlockEmitter> compiled = Optional.empty();

      @Override
      public synchronized Optional<BlockEmitter> get() {
        if (requestsLeft > 0 && --requestsLeft == 0) {
          compiled = of(emitter, clock);
        }
        return compiled;
      }
    };
  }

  /** Empty if blocks would gain nothing, or if events differ in which parts they have. */
  private static Optional<BlockEmitter> of(Emitter emitter, Clock clock) {
    if (!(emitter.parts().original() instanceof Emitter.All all)) {
      return Optional.empty();
    }
    Columns columns = new Columns();
    clock.enter(columns, Block.INDEX, Block.DUE);
    Layout value = new Layout(columns);
    Layout key = new Layout(columns);
    boolean hasKey = layOut(all.key(), key);
    boolean regular = layOut(all.value(), value) && (hasKey || isNull(all.key(), columns));
    value.fixed((byte) '\n');
    List<Layout> headers = new ArrayList<>();
    for (Emitter.Part part : all.headerParts()) {
      Layout header = new Layout(columns);
      regular &= layOut(part, header);
      headers.add(header);
    }
    Eval stamp = emitter.timestamp();
    Column timestamp = stamp == null ? Block.DUE : stamp.column(columns);
    if (!regular || timestamp == null) {
      return Optional.empty();
    }
    Presses presses = new Presses(columns);
    Press values = presses.of(value);
    Press keys = presses.of(key);
    Press headerPress = presses.measuring(headers);
    if (stamp != null) {
      presses.need(timestamp);
    }
    return presses.areWorthwhile()
        ? Optional.of(
            new BlockEmitter(
                presses.step((frame, index, due) -> clock.enter(frame, index, index, due, due)),
                presses.cellCount(),
                values,
                keys,
                headerPress,
                timestamp,
                hasKey ? 0 : Emitter.NO_KEY))
        : Optional.empty();
  }

  /** Lays out a part that every event has, and says whether it is one. */
  private static boolean layOut(Emitter.Part part, Layout layout) {
    if (part instanceof Emitter.Written written
        && written.presence().column(layout.columns()) instanceof Column.Fixed mark
        && !Eval.isNull(mark.value())) {
      written.writer().layOut(layout);
      return true;
    }
    return false;
  }

  private static boolean isNull(Emitter.Part part, Columns columns) {
    return part instanceof Emitter.Written written
        && written.presence().column(columns) instanceof Column.Fixed mark
        && Eval.isNull(mark.value());
  }

  /** No record of the block takes more bytes than this. */
  public long width(Block block) {
    return values.width(block) + keys.width(block) + headers.width(block);
  }
}
