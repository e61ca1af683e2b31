package dev.spate.analytics.generate;

import dev.spate.generator.plan.Emitter;
import dev.spate.generator.run.Share;
import dev.spate.generator.slice.Timeline;
import java.io.Serializable;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** How records become Spark's rows. Equal layouts share their compiled code. */
interface Layout extends Serializable {
  /** Makes the row for the record that a share has moved to. The row may be reused. */
  interface Reader {
    /** Null if the record has none. */
    @Nullable InternalRow row(Share share);
  }

  /** The part of a template's output that has rows. */
  Timeline select(Timeline all);

  /** The emitters to write with, in place of those of the selection. */
  UnaryOperator<Emitter> compile(Timeline selection);

  /** For one task. */
  Reader reader();
}
