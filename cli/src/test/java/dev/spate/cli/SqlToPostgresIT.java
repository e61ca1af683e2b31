package dev.spate.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.spate.analytics.FollowOptions;
import dev.spate.analytics.SqlSession;
import dev.spate.analytics.sink.Output;
import dev.spate.bench.database.PostgresServer;
import dev.spate.broker.Broker;
import dev.spate.generator.Run;
import dev.spate.generator.Template;
import dev.spate.kafka.Connection;
import dev.spate.kafka.KafkaSink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries that write and read the tables of a real PostgreSQL. */
class SqlToPostgresIT {
  private static final PostgresServer POSTGRES = SeededDatabase.postgres();

  @TempDir static Path kafka;
  private static Broker broker;
  private static SqlSession session;
  private static String address;

  @TempDir Path checkpoint;

  @BeforeAll
  static void start() {
    broker = Broker.builder().directory(kafka).start();
    address = POSTGRES.createDatabase();
    session =
        SqlSession.on(Connection.to(broker.address()))
            .table("kinds", address + "#shop.kinds")
            .table("wide", address + "#wide")
            .table("absent", address + "#absent")
            .watermark("clicks", "at", Duration.ofMinutes(1))
            .notices(notice -> {})
            .open();
  }

  @AfterAll
  static void stop() {
    session.close();
    broker.close();
  }

  private static List<String> rows(String sql) {
    return PostgresServer.query(address, sql);
  }

  private static Output to(String table) {
    return Output.to(address + "#" + table);
  }

  private static KafkaSink sink(Template template) {
    return new KafkaSink(Connection.to(broker.address()), template.topics());
  }

  private static void send(String topic, String... values) {
    Template template =
        Template.parse(
            "tables: {t: {topic: " + topic + ", values: [" + String.join(", ", values) + "]}}");
    template.run().into(sink(template));
  }

  private void catchUp(String sql, String table) {
    FollowOptions options = new FollowOptions().untilCaughtUp();
    session
        .follow(
            sql, to(table).resume(session, checkpoint.resolve(table).toString(), options), options)
        .await();
  }

  @ParameterizedTest
  @ValueSource(strings = {"SELECT k, n FROM %s", "SELECT k, n FROM %s GROUP BY k, n"})
  void rowsThatATablesKeyWouldFoldAreRefused(String query) {
    rows("CREATE TABLE IF NOT EXISTS folded (k text PRIMARY KEY, n bigint)");
    String sql = query.formatted("VALUES ('a', 1), ('a', 2) v(k, n)");

    assertThatThrownBy(() -> session.run(sql, to("folded").open(session)))
        .hasMessageContaining("duplicate key");
    assertThat(rows("TABLE folded")).isEmpty();
  }

  @Test
  void aOneOffResultReplacesRowsOnlyWhenAskedAndOnlyIfItSucceeds() {
    String sql =
        "SELECT 1 AS n, 'a\\tb' AS s, 1.50 AS d, double('NaN') AS f, timestamp'2025-01-01 10:00:00' AS t, array(1) AS l, x'00ff' AS b";
    session.run(sql, to("once").open(session));
    List<String> first = List.of("1|a\tb|1.50|NaN|2025-01-01 10:00:00+00|[1]|\\x00ff");
    assertThat(rows("TABLE once")).isEqualTo(first);

    assertThatThrownBy(() -> to("once").open(session)).hasMessageContaining("add --overwrite");
    assertThatThrownBy(() -> session.run("SELECT 1 AS m", to("once").overwrite().open(session)))
        .hasMessageContaining("no column 'm'");
    assertThatThrownBy(
            () ->
                session.run(
                    "SELECT 1 div (id - 2) AS n FROM range(4)",
                    to("once").overwrite().open(session)))
        .hasMessageContaining("zero");
    assertThat(rows("TABLE once")).isEqualTo(first);

    session.run("SELECT 2 AS n", to("once").overwrite().open(session));
    assertThat(rows("SELECT n, s FROM once")).containsExactly("2|null");
  }

  @Test
  void groupsAreUpsertedAlsoTheNullOneAndDeletedWhenTheyFailHaving() {
    String sql = "SELECT k AS name, sum(v) AS total FROM sums GROUP BY k HAVING sum(v) > 0";
    send("sums", "{k: a, v: 5}", "{k: b, v: 1}", "{k: null, v: 2}");
    catchUp(sql, "totals");
    send("sums", "{k: a, v: -9}", "{k: b, v: 1}", "{k: null, v: 2}", "{k: c, v: 7}");
    catchUp(sql, "totals");
    assertThat(rows("TABLE totals ORDER BY 1")).containsExactly("b|2", "c|7", "null|4");

    assertThatThrownBy(() -> catchUp("SELECT sum(v) AS total FROM sums GROUP BY k", "unkeyed"))
        .hasMessageContaining("select each column that the query groups by");
    rows("DROP TABLE totals");
    assertThatThrownBy(() -> catchUp(sql, "totals")).hasMessageContaining("dropped or replaced");
  }

  @Test
  void anOpenWindowATotalAndARankingAreKeptUpToDate() {
    rows("CREATE TABLE minutes (minute timestamptz PRIMARY KEY, n int, added date DEFAULT now())");
    for (String page : List.of("a", "b")) {
      String click = "{at: '2025-01-01T00:00:10Z', page: " + page + "}";
      send("clicks", page.equals("a") ? new String[] {click} : new String[] {click, click});
      catchUp(
          "SELECT window.start AS minute, count(*) AS n FROM clicks GROUP BY window(at, '1 minute')",
          "minutes");
      catchUp("SELECT count(*) AS n FROM clicks", "total");
      catchUp(
          "SELECT page, count(*) AS n FROM clicks GROUP BY page ORDER BY n DESC LIMIT 1", "top");
    }
    assertThat(rows("SELECT minute, n FROM minutes")).containsExactly("2025-01-01 00:00:00+00|3");
    assertThat(rows("SELECT * FROM total, top")).containsExactly("3|b|2");
  }

  /** As after a crash between the database's commit and Spark's. */
  @Test
  void aMicroBatchThatRunsAgainIsWrittenOnce() throws IOException {
    for (int n = 0; n < 2; n++) {
      send("again", "{n: " + n + "}");
      catchUp("SELECT n FROM again", "again");
      try (Stream<Path> commits = Files.list(checkpoint.resolve("again/commits"))) {
        for (Path file :
            commits
                .filter(path -> path.toString().matches(".*/\\.?\\d+(\\.crc)?"))
                .sorted()
                .toList()) {
          if (file.getFileName().toString().contains("" + n)) {
            Files.delete(file);
          }
        }
      }
    }
    catchUp("SELECT n FROM again", "again");
    assertThat(rows("TABLE again ORDER BY n")).containsExactly("0", "1");
  }

  @Test
  void readsATableWithItsTypes() {
    rows(
        """
        CREATE SCHEMA shop;
        CREATE TABLE shop.kinds (id serial, price numeric(6, 2), exact numeric, "Odd Name" text, seen timestamp,
          day date, ok bool, f float8, tags text[], doc jsonb, u uuid, gone int8);
        INSERT INTO shop.kinds VALUES (1, 1.5, 123456789012345678.91, '2025-01-01', '2025-01-01 10:00',
          '2025-02-03', true, 'NaN', '{a,b}', '{"a": 1}', '00000000-0000-0000-0000-000000000001', NULL)""");

    session.run("SELECT * FROM kinds", to("copied").open(session));

    assertThat(session.columns("kinds").catalogString())
        .isEqualTo(
            "struct<id:int,price:decimal(6,2),exact:decimal(38,2),Odd Name:string,seen:timestamp,day:date,"
                + "ok:boolean,f:double,tags:array<string>,doc:string,u:string,gone:bigint>");
    assertThat(rows("TABLE copied"))
        .containsExactly(
            "1|1.50|123456789012345678.91|2025-01-01|2025-01-01 10:00:00+00|2025-02-03|t|NaN|[\"a\", \"b\"]"
                + "|{\"a\": 1}|00000000-0000-0000-0000-000000000001|null");
    assertThatThrownBy(() -> session.columns("absent"))
        .hasMessageContaining("no table 'absent' in postgres://");
  }

  @Test
  void readsNumbersThatNoDecimalHoldsAsDoubles() {
    rows(
        """
        CREATE TABLE "Wide" (nan numeric(6, 2), long numeric);
        INSERT INTO "Wide" VALUES ('NaN', 1e22), (1.5, 1.0 / 4)""");
    session.run("SELECT * FROM wide", to("doubles").open(session));
    assertThat(rows("TABLE doubles ORDER BY 1")).containsExactly("1.5|0.25", "NaN|1e+22");
  }

  @Test
  void anAddressWithoutANameIsRefusedAndNotShown() {
    assertThat(Spate.run("sql", "SELECT 1", "--table", address + "?sslmode=disable#t").err())
        .contains("--table takes NAME=PATH")
        .doesNotContain(POSTGRES.password());
  }

  @Test
  void eachRowArrivesOnceThroughAKillAndThePasswordShowsNowhere() throws IOException {
    rows(
        "CREATE TABLE parity (odd int, word text); INSERT INTO parity VALUES (0, 'even'), (1, 'odd')");
    rows("CREATE TABLE killed (id bigint, word text)");
    Template template =
        Template.parse("streams: {feed: {rate: 500/s, value: {id: '${index}'}}}")
            .startingAt(Instant.now());
    Run feed = template.run().live();
    KafkaSink sink = sink(template);
    CompletableFuture<Long> sent = CompletableFuture.supplyAsync(() -> feed.into(sink).events());
    String sql = "SELECT id, word FROM feed JOIN parity ON id % 2 = odd";
    ProcessBuilder command =
        Spate.command(
            List.of(),
            "sql",
            sql,
            "-b" + broker.address(),
            "--table=parity=" + address + "#parity",
            "--to=" + address.replace("postgres:", "postgresql:") + "#killed",
            "--checkpoint=" + checkpoint,
            "--follow");
    command.environment().put("SPATE_LOG", "info");
    StringBuilder seen = new StringBuilder();
    try (Spate spate = Spate.start(command)) {
      await()
          .atMost(Duration.ofMinutes(3))
          .until(
              () ->
                  Files.exists(checkpoint.resolve("offsets/2")) || spate.err().contains("error: "));
      seen.append(spate.err());
    } finally {
      feed.stop();
    }
    long count = sent.join();

    command.command().remove("--follow");
    seen.append(Spate.run(command).succeeded().err());

    assertThat(rows("SELECT count(*), count(DISTINCT id) FROM killed"))
        .containsExactly(count + "|" + count);
    try (Stream<Path> files = Files.walk(checkpoint)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        seen.append(new String(Files.readAllBytes(file), ISO_8859_1));
      }
    }
    assertThat(seen.indexOf("#killed")).isPositive();
    assertThat(seen.indexOf(POSTGRES.password())).isNegative();
  }
}
