package dev.spate.bench.database;

import com.google.auto.service.AutoService;
import dev.spate.bench.Suite;
import dev.spate.bench.Suite.Needs;
import dev.spate.bench.Suite.Takes;
import dev.spate.bench.harness.Contest;
import dev.spate.bench.results.Figure;
import dev.spate.bench.results.NumberText;
import dev.spate.generator.SpateException;
import dev.spate.generator.Template;
import dev.spate.jdbc.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * {@code generate} into a private PostgreSQL with its default settings: a dataset beside psql, and
 * live changes beside a JDBC loop. spate's time is that of the whole command.
 */
@AutoService(Suite.class)
public final class DatabaseSuite extends Suite {
  private static final String VIEWS =
      "netflix_view (user_id bigint, content text, watched_at timestamp, rating int)";
  private static final String VIEWS_DIGEST =
      "SELECT count(*), sum(user_id * rating + hashtext(content)) FROM netflix_view";

  private String address = "";
  private String password = "";

  public DatabaseSuite() {
    super("database", 45, Takes.NOTHING, Needs.POSTGRES);
  }

  @Override
  protected List<Figure> measure() throws IOException {
    try (PostgresServer server = new PostgresServer()) {
      address = server.createDatabase();
      password = server.password();
      List<Figure> figures = new ArrayList<>(dataset());
      figures.addAll(changes());
      return figures;
    }
  }

  private List<Figure> dataset() throws IOException {
    int count = size.pick(10_000_000, 2_000_000, 2_000);
    context.progress("loading " + NumberText.count(count) + " rows into PostgreSQL");
    Path file = context.file("views.tsv");
    generate(VIEWS, count, "views");
    processes.time(psql("\\copy netflix_view to '" + file + "'"));
    List<String> digest = run(VIEWS_DIGEST);
    require(
        digest.get(0).startsWith(count + "|"),
        "the table has " + digest + " for its count and digest");
    Contest contest = new Contest(() -> generate(VIEWS, count, "views"));
    contest.against(
        "psql",
        "psql \\copy from a ready-made file",
        0.8,
        () -> {
          // Each run of spate's comes just before one of these.
          require(run(VIEWS_DIGEST).equals(digest), "spate's rows differ from one run to the next");
          renew(VIEWS);
          return Figure.perSecond(
              count, processes.time(psql("\\copy netflix_view from '" + file + "'")));
        });
    return contest.run(
        size, "database.dataset", "generate " + NumberText.count(count) + " rows into PostgreSQL");
  }

  private List<Figure> changes() throws IOException {
    int count = size.pick(1_200_000, 300_000, 2_000);
    context.progress("making " + NumberText.count(count) + " changes in PostgreSQL");
    String template =
        Files.writeString(context.file("accounts.yaml"), DatafakerChanges.TEMPLATE).toString();
    Set<String> left = new HashSet<>();
    Template.parse(DatafakerChanges.TEMPLATE)
        .run()
        .count(count)
        .events()
        .forEach(
            event -> {
              var unused = event.value() == null ? left.remove(event.key()) : left.add(event.key());
            });
    Contest contest =
        new Contest(
            () -> {
              // Events that are overdue go as fast as they can, with the commits of a live run.
              double rate =
                  generate(DatafakerChanges.TABLE, count, template, "--live", "--start=-1d");
              List<String> rows = run("SELECT count(*) FROM accounts");
              require(
                  rows.equals(List.of("" + left.size())),
                  "the changes left " + rows + " rows, not " + left.size());
              return rate;
            });
    contest.against("jdbc", "a batched JDBC loop with Datafaker", 2.0, () -> jdbcLoop(count));
    return contest.run(size, "database.changes", "live inserts, updates and deletes in PostgreSQL");
  }

  private double generate(String table, int count, String... arguments) throws IOException {
    renew(table);
    ProcessBuilder command =
        processes.spate("generate", "--count", "" + count, "--to", withoutPassword());
    command.command().addAll(List.of(arguments));
    command.environment().put("PGPASSWORD", password);
    return Figure.perSecond(count, processes.time(command));
  }

  private double jdbcLoop(int count) {
    renew(DatafakerChanges.TABLE);
    try (Connection connection = Database.at(address).connect()) {
      long begun = System.nanoTime();
      DatafakerChanges.write(connection, count);
      return Figure.perSecondSince(count, begun);
    } catch (SQLException e) {
      throw Database.at(address).failure("run the baseline", e);
    }
  }

  private ProcessBuilder psql(String command) {
    String program = PostgresServer.programs().orElseThrow().resolve("psql").toString();
    ProcessBuilder psql = new ProcessBuilder(program, "-Xq", "-c", command, withoutPassword());
    psql.environment().put("PGPASSWORD", password);
    return psql;
  }

  private String withoutPassword() {
    return address.replace(":" + password, "");
  }

  /** An empty table, on a server that has nothing left to write from the run before. */
  private void renew(String table) {
    run("DROP TABLE IF EXISTS netflix_view, accounts; CREATE TABLE " + table);
    run("CHECKPOINT");
  }

  private List<String> run(String sql) {
    return PostgresServer.query(address, sql);
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new SpateException(otherwise);
    }
  }
}
