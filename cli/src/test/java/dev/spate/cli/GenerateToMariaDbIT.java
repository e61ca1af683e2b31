package dev.spate.cli;

import static dev.spate.cli.SeededDatabase.ACCOUNTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code generate --to jdbc:} against Debian's MariaDB, set to be as lenient as it can. */
class GenerateToMariaDbIT {
  private static final String PASSWORD = "hunter2";
  private static final String IDS = "streams: {t: {value: {id: '${index}'}}}";

  @TempDir static Path folder;
  private static Spate server;
  private static int port;
  private static int databases;

  @BeforeAll
  static void startTheServer() throws IOException {
    port = Spate.freePort();
    String user = "--user=" + System.getProperty("user.name");
    String data = "--datadir=" + folder.resolve("data");
    Spate.run(
            new ProcessBuilder("mariadb-install-db", "--no-defaults", user, data, "--skip-test-db"))
        .succeeded();
    Path login =
        Files.writeString(
            folder.resolve("login.sql"),
            "GRANT ALL ON *.* TO spate@'%' IDENTIFIED BY '" + PASSWORD + "';");
    server =
        Spate.start(
            new ProcessBuilder(
                "/usr/sbin/mariadbd",
                "--no-defaults",
                user,
                data,
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--socket=" + folder.resolve("socket"),
                "--init-file=" + login,
                "--sql-mode=",
                "--default-time-zone=+05:00",
                "--innodb-flush-log-at-trx-commit=0"));
    server.awaitText("ready for connections");
  }

  @AfterAll
  static void stopTheServer() {
    server.close();
  }

  private static String address(String database) {
    return "jdbc:mariadb://127.0.0.1:" + port + "/" + database + "?user=spate&password=" + PASSWORD;
  }

  private static SeededDatabase database(String... statements) {
    String name = "db" + ++databases;
    new SeededDatabase(address(""), folder).rows("CREATE DATABASE " + name);
    SeededDatabase database = new SeededDatabase(address(name), folder);
    Stream.of(statements).forEach(database::rows);
    return database;
  }

  @Test
  void aKeyThatIsNullComesAgainLikeAnyOther() {
    SeededDatabase database = database();
    database
        .generate(
            "streams: {t: {key: {id: '${id}'}, value: {id: '${if(index % 2 == 0, null, 1)}', n: '${index}'}}}",
            "--count=6")
        .succeeded();
    assertThat(database.rows("SELECT n FROM t ORDER BY n")).containsExactly("4", "5");
  }

  @Test
  void keysThatDifferInCaseOrInATrailingSpaceAreSeparateRows() {
    SeededDatabase database = database();

    database
        .generate(
            "streams: {t: {key: '${id}', value: {id: \"${oneOf('a', 'A', 'a ')}\"}}}", "--count=50")
        .succeeded();

    assertThat(database.rows("SELECT id FROM t")).containsExactlyInAnyOrder("a", "A", "a ");
  }

  @Test
  void takesItsDriverFromSpateClasspath() throws IOException {
    var jars =
        Stream.of(System.getProperty("java.class.path").split(":"))
            .collect(
                Collectors.partitioningBy(jar -> jar.contains("mariadb"), Collectors.joining(":")));
    Path lib = Files.createDirectory(folder.resolve("lib"));
    Files.writeString(lib.resolve("classpath"), jars.get(false));
    Files.copy(Spate.ROOT.resolve("scripts/spark.options"), lib.resolve("spark.options"));
    Path launcher = Files.createDirectory(folder.resolve("bin")).resolve("spate");
    Files.copy(Spate.ROOT.resolve("distribution/src/main/bin/spate"), launcher);
    SeededDatabase shop = database();
    ProcessBuilder spate = new ProcessBuilder(launcher.toString());
    spate.command().addAll(List.of(shop.arguments("shop", "--count=500")));

    assertThat(Spate.run(spate).err()).contains("SPATE_CLASSPATH").doesNotContain(PASSWORD);
    spate.environment().put("SPATE_CLASSPATH", jars.get(true));
    assertThat(Spate.run(spate).succeeded().err()).contains("500 events").doesNotContain(PASSWORD);

    assertThat(shop.count("orders") + shop.count("payments") + shop.count("shipments"))
        .isEqualTo(500);
    assertThat(shop.count("orders WHERE JSON_LENGTH(items) > 0")).isEqualTo(shop.count("orders"));
    assertThat(shop.rows("SELECT min(placed_at) = '2025-01-01' FROM orders")).containsExactly("1");
  }

  @Test
  void fillsAnExistingTableByName() {
    SeededDatabase database =
        database(
            """
            CREATE TABLE t (id int AUTO_INCREMENT PRIMARY KEY, note varchar(9) DEFAULT 'kept', twice int AS (2 * n),
              n int, `a``?` varchar(9) CHARACTER SET utf8mb4, ok boolean, doc json, raw blob, born date, seen timestamp NULL)""");
    String template =
        """
        streams:
          t:
            value: {id: 0, n: 4, "a`?": "'\\\\é😀", ok: true, doc: {a: [1]}, raw: aGk=, born: "${time}", seen: "${time}"}
        """;
    database.generate(template, "--count=2").succeeded();

    assertThat(
            database.rows(
                "SELECT id, note, twice, `a``?`, ok, doc, CHAR(ORD(raw) USING ascii), born, UNIX_TIMESTAMP(seen) FROM t"))
        .containsExactly("0|kept|8|'\\é😀|1|{\"a\":[1]}|h|2025-01-01|1735689600");
    assertThat(database.failure(2, template.replace("é", "far too long"), "--append"))
        .contains("too long");
    assertThat(database.failure(2, template.replace("n: 4", "n: 4.5"), "--append"))
        .contains("cannot hold 4.5");
    assertThat(database.failure(2, template.replace("n: 4", "m: 4"), "--append"))
        .contains("no column 'm'");
  }

  @Test
  void aRepeatedKeyIsAnUpdateAndATombstoneADelete() {
    SeededDatabase database = database();
    database.generate(ACCOUNTS, "--count=2000").succeeded();
    assertThat(database.rows("SELECT * FROM accounts ORDER BY id"))
        .isEqualTo(SeededDatabase.accountsAfter(2000));
  }

  @Test
  void overwriteKeepsForeignKeysOnNeverCascadesAndCanBeUndone() {
    SeededDatabase database =
        database(
            "CREATE TABLE t (id int PRIMARY KEY CHECK (id < 50), boss int REFERENCES t (id))",
            "CREATE TABLE child (t int NOT NULL REFERENCES t (id))",
            "CREATE TABLE other (t int REFERENCES t (id) ON DELETE CASCADE)");
    String template =
        """
        streams:
          child: {value: {t: "${index}"}}
          t: {value: {id: "${index}", boss: 0}}
        """;
    database.generate(template).succeeded();
    assertThat(database.failure(2, template)).contains("holds rows");
    database.generate(template, "--overwrite", "--count=20").succeeded();
    assertThat(database.failure(1, template, "--overwrite", "--count=200"))
        .contains("CONSTRAINT", "committed: 0");
    database.rows("INSERT INTO other VALUES (1)");
    assertThat(database.failure(2, template, "--overwrite"))
        .contains("rows of `other` refer to it");

    assertThat(Stream.of("t", "child", "other").map(database::count)).containsExactly(10L, 10L, 1L);
  }

  @Test
  void refusesATableWithoutTransactionsAndAWrongLogin() {
    SeededDatabase database = database("CREATE TABLE t (id int) ENGINE=MyISAM");
    assertThat(database.failure(2, IDS)).contains("has no transactions");
    assertThat(new SeededDatabase(database.address() + "x", folder).failure(1, IDS))
        .contains("Access denied")
        .doesNotContain(PASSWORD);
  }

  @Test
  void resumesAfterALostConnection() {
    SeededDatabase database = database("CREATE TABLE t (id int)");
    // So slow that the connection is idle, and in no commit, when it is ended.
    CompletableFuture<String> run =
        CompletableFuture.supplyAsync(() -> database.failure(1, IDS, "--count=40", "--rate=1/2s"));
    await().atMost(Duration.ofMinutes(1)).until(() -> database.count("t") > 0);
    database
        .rows(
            "SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND id <> CONNECTION_ID()")
        .stream()
        .min(Comparator.comparingLong(Long::parseLong))
        .ifPresent(id -> database.rows("KILL " + id));

    database.generate(IDS, SeededDatabase.resumeOptions(run.join())).succeeded();

    assertThat(database.rows("SELECT count(*), count(DISTINCT id) FROM t"))
        .containsExactly("40|40");
  }

  @Test
  void fillsTheTablesThatWereLearnedFromADump() throws IOException {
    SeededDatabase rentals = database();
    String[] login = {
      "--no-defaults",
      "--protocol=tcp",
      "-h127.0.0.1",
      "-P" + port,
      "-uspate",
      "-p" + PASSWORD,
      "db" + databases
    };
    ProcessBuilder create = new ProcessBuilder("mariadb");
    ProcessBuilder dump = new ProcessBuilder("mariadb-dump");
    create.command().addAll(List.of(login));
    dump.command().addAll(List.of(login));
    Spate.run(
            create.redirectInput(
                Spate.ROOT.resolve("examples/database/rentals-mysql.sql").toFile()))
        .succeeded();
    Path schema = Files.writeString(folder.resolve("dump.sql"), Spate.run(dump).succeeded().out());

    Spate.Result learned = Spate.run("learn", schema.toString(), "--rows=3000").succeeded();
    rentals.generate(learned.out()).succeeded();

    assertThat(learned.err()).isEmpty();
    assertThat(rentals.count("Bike") + rentals.count("Rental")).isBetween(3000L, 3060L);
  }
}
