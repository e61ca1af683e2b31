package dev.spate.analytics.generate;

import dev.spate.generator.run.Share;
import dev.spate.generator.slice.Slice;
import dev.spate.generator.slice.Tally;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** The rows of one slice, each computed as it is asked for. */
final class SliceRows implements Iterator<InternalRow> {
  private final Workshop workshop;
  private final Layout layout;
  private final Slice slice;
  private final @Nullable Counter counter;
  private final Layout.Reader reader;
  private @Nullable Share share;
  private @Nullable InternalRow ready;
  private long rows;

  SliceRows(Workshop workshop, Layout layout, Slice slice, @Nullable Counter counter) {
    this.workshop = workshop;
    this.layout = layout;
    this.slice = slice;
    this.counter = counter;
    reader = layout.reader();
    share = workshop.take(layout, slice);
  }

  @Override
  public boolean hasNext() {
    while (ready == null && share != null) {
      if (share.next(slice.until())) {
        ready = reader.row(share);
      } else {
        finish(share);
      }
    }
    return ready != null;
  }

  private void finish(Share done) {
    share = null;
    Tally tally = done.takeTally();
    workshop.finish(layout, slice, done);
    if (counter != null) {
      counter.entries().add(new Counter.Entry(layout, slice, tally, rows));
    }
  }

  @Override
  public InternalRow next() {
    InternalRow row = hasNext() ? ready : null;
    if (row == null) {
      throw new NoSuchElementException();
    }
    ready = null;
    if ((++rows & 0xfff) == 0) {
      TaskContext.get().killTaskIfInterrupted();
    }
    return row;
  }
}
