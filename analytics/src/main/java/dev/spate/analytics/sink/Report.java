package dev.spate.analytics.sink;

import dev.spate.analytics.Destination;
import dev.spate.analytics.FollowedQuery;
import dev.spate.analytics.SqlSession;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.StateOperatorProgress;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.StreamingQueryProgress;

/** Tells the user, at the end of a run, what was written and what is held back. */
final class Report {
  private static final Set<String> WINDOWS =
      Set.of("stateStoreSave", "sessionWindowStateStoreSaveExec");

  private final SqlSession session;
  private final String output;
  private volatile long rows;
  private boolean holdsWindows;

  Report(SqlSession session, String output) {
    this.session = session;
    this.output = output;
  }

  void begin(Destination.Stream stream) {
    holdsWindows =
        stream.mode().equals(OutputMode.Append())
            && stream
                .rows()
                .queryExecution()
                .analyzed()
                .exists(node -> node instanceof Aggregate && node.isStreaming());
  }

  synchronized void added(long count) {
    rows += count;
  }

  void replaced(long count) {
    rows = count;
  }

  void end() {
    session.notice("wrote " + rows(rows) + " to " + output);
  }

  /** The failure says the rest. */
  void endInFailure() {
    if (rows > 0) {
      end();
    }
  }

  void end(StreamingQuery query) {
    if (FollowedQuery.hasFailed(query)) {
      endInFailure();
      return;
    }
    end();
    if (holdsWindows) {
      openWindows(query);
    }
  }

  private void openWindows(StreamingQuery query) {
    StreamingQueryProgress last = query.lastProgress();
    // With nothing new to read Spark opens no state, but the newest window is never closed.
    if (last == null || last.stateOperators().length == 0) {
      session.notice(
          "the newest windows remain open, and are not written until later records come");
      return;
    }
    long open =
        Arrays.stream(last.stateOperators())
            .filter(operator -> WINDOWS.contains(operator.operatorName()))
            .mapToLong(StateOperatorProgress::numRowsTotal)
            .sum();
    if (open > 0) {
      session.notice(
          "windows remain open, with "
              + rows(open)
              + " not yet written; a window closes when the watermark, now at "
              + last.eventTime().get("watermark")
              + ", passes its end");
    }
  }

  private static String rows(long count) {
    return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? "row" : "rows");
  }
}
