package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.spate.bench.database.PostgresServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A run into a real PostgreSQL that is cut short. No table has a key to hide a repeated row. */
class ResumeInPostgresIT {
  private static final String TEMPLATE =
      """
      tables:
        shops: {topic: shops, rows: 3, fields: {n: "${index}"}}
      streams:
        orders:
          value: {n: "${index}"}
          children:
            lines: {each: [1, 2], value: {n: "${index}"}}
      """;
  private static final String ENDLESS = "--count=1000M";
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private SeededDatabase database;

  @BeforeEach
  void createTables(@TempDir Path folder) {
    String tables =
        "CREATE TABLE shops (n int); CREATE TABLE orders (n int); CREATE TABLE lines (n int)";
    database = new SeededDatabase(SeededDatabase.postgres().createDatabase(tables), folder);
  }

  private void awaitRow(String from) {
    await()
        .atMost(PATIENCE)
        .until(() -> !database.rows("SELECT 1 FROM " + from + " LIMIT 1").isEmpty());
  }

  private void assertHoldsExactly(long events) {
    assertThat(database.rows("SELECT count(*), coalesce(max(n) + 1, 0) FROM orders"))
        .containsExactly(events + "|" + events);
    assertThat(List.of(database.count("shops"), database.count("lines")))
        .containsExactly(3L, 2 * events);
  }

  /** The place that the run gave is what it committed, and a run from there continues it. */
  private void assertResumes(String err) {
    String[] resume = SeededDatabase.resumeOptions(err);
    long committed = Long.parseLong(resume[1]);
    assertThat(committed).isPositive();
    assertThat(err).contains(String.format(Locale.ROOT, "%,d", committed)).endsWith(" --append\n");
    assertHoldsExactly(committed);
    resume[3] = "100";
    database.generate(TEMPLATE, resume).succeeded();
    assertHoldsExactly(committed + 100);
  }

  @Test
  void afterASignal() {
    try (Spate spate = Spate.start(database.arguments(TEMPLATE, ENDLESS))) {
      awaitRow("orders");
      Spate.Result result = spate.terminate();
      assertThat(result.exit()).isEqualTo(143);
      assertResumes(result.err());
    }
  }

  /** The key is INITIALLY DEFERRED, so the commit after a second would be the first to check it. */
  @Test
  void aSignalUndoesRowsThatWaitForTheirParents() {
    database.rows(
        "ALTER TABLE shops ADD PRIMARY KEY (n); ALTER TABLE orders ADD FOREIGN KEY (n) REFERENCES shops INITIALLY DEFERRED");
    try (Spate spate = Spate.start(database.arguments(TEMPLATE, ENDLESS))) {
      awaitRow(
          "pg_stat_activity WHERE datname = current_database() AND query LIKE 'COPY%' AND now() - xact_start > '3s'");
      String err = spate.terminate().err();
      assertThat(err).contains("stopped while rows were waiting for their parents");
      assertThat(SeededDatabase.resumeOptions(err)[1]).isEqualTo("" + database.count("orders"));
    }
  }

  @Test
  void aKillLeavesWholeEvents() {
    try (Spate unused = Spate.start(database.arguments(TEMPLATE, ENDLESS))) {
      awaitRow("orders");
    }
    database.rows("DO $$ BEGIN LOCK orders; END $$"); // Waits for its transaction to end.
    assertHoldsExactly(database.count("orders"));
  }

  @Test
  void aSignalLeavesTheRowsThatOverwriteWouldReplace() {
    database.generate(TEMPLATE).succeeded();
    try (Spate spate = Spate.start(database.arguments(TEMPLATE, ENDLESS, "--overwrite"))) {
      awaitRow("pg_stat_activity WHERE datname = current_database() AND query LIKE 'COPY%'");
      assertThat(spate.terminate().err()).contains("keeps its old contents");
    }
    assertHoldsExactly(10);
  }

  @Test
  void afterAViolatedConstraint() {
    database.rows("ALTER TABLE lines ADD CONSTRAINT early CHECK (n < 1500)");
    String err = database.failure(1, TEMPLATE, "--count=9000", "--live");
    assertThat(err)
        .contains("table lines", "violates check constraint \"early\"", "(1500)", "--start ");
    database.rows("ALTER TABLE lines DROP CONSTRAINT early");
    assertResumes(err);
  }

  @Test
  void aResumedRunThatCommitsNothingGivesItsOptionsAgain() {
    database.generate(TEMPLATE).succeeded();
    database.rows("ALTER TABLE lines ADD CHECK (n < 10)");

    assertThat(database.failure(1, TEMPLATE, "--skip=10", "--count=5", "--append"))
        .endsWith("to resume: --skip 10 --count 5 --append\n");
  }

  @Test
  void afterALostConnection() {
    CompletableFuture<String> run =
        CompletableFuture.supplyAsync(() -> database.failure(1, TEMPLATE, ENDLESS));
    awaitRow("orders");
    database.rows(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()");
    assertResumes(run.join());
  }

  /** A commit that waits for a standby is on disk, and its connection then ends unanswered. */
  @Test
  void aCommitWhoseAnswerIsLostIsCounted(@TempDir Path folder) {
    try (PostgresServer server =
        new PostgresServer(
            "fsync=off", "synchronous_standby_names=absent", "synchronous_commit=local")) {
      database = new SeededDatabase(server.createDatabase(), folder);
      SeededDatabase waiting =
          new SeededDatabase(database.address() + "?options=-csynchronous_commit%3Don", folder);
      CompletableFuture<String> run =
          CompletableFuture.supplyAsync(
              () -> waiting.failure(1, TEMPLATE, "--count=9000", "--live"));
      awaitRow("pg_stat_activity WHERE wait_event = 'SyncRep'");
      database.rows(
          "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'");
      assertResumes(run.join());
    }
  }
}
