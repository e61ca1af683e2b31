package dev.spate.generator.expression;

import dev.spate.generator.schedule.Schedule;
import dev.spate.generator.value.Rows;

/** A table or a stream, as {@code pick} and {@code row} see it. */
public interface Pickable extends Rows {
  /** A table. */
  interface Finite extends Pickable {
    long size();

    /** Whether {@code column} was written out in the template or a file. */
    boolean isStored(String column);

    /** The numbers of a stored column. */
    double[] numbers(String column);
  }

  /** A stream. */
  interface Endless extends Pickable {
    Schedule schedule();
  }
}
