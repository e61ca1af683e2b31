package dev.spate.generator.internal.run;

import dev.spate.generator.internal.plan.EventPlan;
import dev.spate.generator.internal.value.Frame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Steps through a source that shares state with others. It stays whole in the first lane. Before
 * each step it replays those of the others that the lane does not send, so that the state is the
 * same whichever sources a run or a slice has.
 */
final class LinkedCursor extends SourceCursor {
  private final SourceCursor own;
  private final List<SourceCursor> unsent;
  private SourceCursor stepping;

  LinkedCursor(SourceCursor own, List<SourceCursor> unsent) {
    super(own.sourceNumber);
    this.own = own;
    this.unsent = unsent;
    stepping = own;
    due = own.due;
    index = own.index;
  }

  @Override
  public boolean step(Frame frame, @Nullable RecordBuffer batch) {
    for (stepping = earliest(); !stepping.equals(own); stepping = earliest()) {
      stepping.step(frame, null);
    }
    boolean sent = own.step(frame, batch);
    due = own.due;
    index = own.index;
    return sent;
  }

  private SourceCursor earliest() {
    SourceCursor earliest = own;
    for (int i = 0; i < unsent.size(); i++) {
      earliest = unsent.get(i).precedes(earliest) ? unsent.get(i) : earliest;
    }
    return earliest;
  }

  @Override
  public SourceCursor forLane(int lane, int lanes) {
    LinkedCursor cursor = new LinkedCursor(own, unsent);
    cursor.due = lane == 0 ? due : NEVER;
    return cursor;
  }

  @Override
  public EventPlan nextEvent() {
    return own.nextEvent();
  }

  @Override
  String describe() {
    return stepping.describe();
  }
}
