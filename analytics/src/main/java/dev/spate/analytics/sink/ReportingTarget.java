package dev.spate.analytics.sink;

import dev.spate.analytics.SqlSession;
import org.apache.spark.sql.streaming.StreamingQuery;

/** An output that keeps its rows, and says at the end how many it took. */
abstract class ReportingTarget implements Target {
  final SqlSession session;
  final Report report;
  private final String name;

  ReportingTarget(SqlSession session, String name) {
    this.session = session;
    this.name = name;
    report = new Report(session, name);
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final boolean isRepeatable() {
    return true;
  }

  @Override
  public final void finish(StreamingQuery query) {
    abandon();
    report.end(query);
  }
}
