package dev.spate.analytics;

import dev.spate.analytics.print.Format;
import dev.spate.analytics.print.Printer;
import java.io.StringWriter;
import java.util.List;

/** A followed query and what it has printed. */
final class Followed implements AutoCloseable {
  final FollowedQuery query;
  private final StringWriter out = new StringWriter();
  private final Printer printer;

  Followed(SqlSession session, Format format, String sql, FollowOptions options) {
    printer = new Printer(format, out);
    query = session.follow(sql, printer, options);
  }

  static Followed csv(SqlSession session, String sql) {
    return new Followed(session, Format.CSV, sql, new FollowOptions());
  }

  static Followed table(SqlSession session, String sql) {
    return new Followed(session, Format.TABLE, sql, new FollowOptions());
  }

  /** The lines after the header, once it has caught up. */
  List<String> lines() {
    query.catchUp();
    return printed();
  }

  List<String> printed() {
    return out.toString().lines().skip(1).toList();
  }

  /** The rows of the live table, once it has caught up. */
  List<String> liveRows() {
    query.catchUp();
    return printer.lastTable().stream().map(row -> row.mkString(",")).toList();
  }

  @Override
  public void close() {
    query.close();
  }
}
