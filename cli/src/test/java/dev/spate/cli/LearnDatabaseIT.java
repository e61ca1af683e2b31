package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spate.bench.database.PostgresServer;
import dev.spate.learn.FieldChoices;
import dev.spate.service.Job;
import dev.spate.service.LearnService;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Learns schemas, and has a real PostgreSQL judge the rows with every constraint on. */
class LearnDatabaseIT {
  private static final Path EXAMPLES = Spate.ROOT.resolve("examples/database");
  private static final String CLINIC =
      """
      CREATE TABLE wards (code text PRIMARY KEY);
      CREATE TABLE patients (id int PRIMARY KEY, full_name text NOT NULL, plan text NOT NULL);
      CREATE TABLE visits (
        id int PRIMARY KEY, patient int NOT NULL REFERENCES patients, reason varchar(30) NOT NULL,
        fee numeric(5, 2) NOT NULL, details jsonb NOT NULL, device text,
        ward text NOT NULL REFERENCES wards);
      """;

  /** Half of the patients have no visit, 40% have one, and 10% have six. */
  private static final String CLINIC_ROWS =
      """
      INSERT INTO wards VALUES ('north'), ('south');
      INSERT INTO patients
        SELECT n, 'Zebulon Quux' || n % 3, CASE WHEN n % 4 = 0 THEN 'gold' ELSE 'basic' END
        FROM generate_series(1, 1000) n;
      INSERT INTO visits
        SELECT row_number() OVER (), n,
          CASE WHEN n = 10 THEN 'xeroderma' WHEN n % 3 = 0 THEN 'surgery' ELSE 'checkup' END,
          CASE WHEN n % 3 = 0 THEN 900 ELSE 40 END, '{"room": "east"}', '{"model": 4}',
          CASE WHEN n % 5 = 1 THEN 'south' ELSE 'north' END
        FROM generate_series(1, 1000) n,
          generate_series(1, CASE WHEN n % 10 = 0 THEN 6 WHEN n % 10 < 5 THEN 1 ELSE 0 END);
      """;

  private final PostgresServer server = SeededDatabase.postgres();
  @TempDir Path folder;

  private static String learn(String source, Long rows, String... keep) {
    FieldChoices fields = new FieldChoices(List.of(keep), List.of());
    return LearnService.run(
            new LearnService.Request(
                source, InputStream.nullInputStream(), null, null, null, null, fields, rows),
            new Job((level, notice) -> {}))
        .yaml();
  }

  private SeededDatabase fill(String ddl, String template) {
    SeededDatabase database = new SeededDatabase(server.createDatabase(ddl), folder);
    database.generate(template).succeeded();
    return database;
  }

  private static long rowsIn(SeededDatabase database) {
    return database.rows("SELECT relid::regclass FROM pg_stat_user_tables").stream()
        .mapToLong(table -> database.count("ONLY " + table))
        .sum();
  }

  @Test
  void twoCommandsFillADozenTablesWithAMillionRows() throws IOException {
    String address = server.createDatabase(Files.readString(EXAMPLES.resolve("bookshop.sql")));

    Spate.Result learned = Spate.run("learn", address, "--rows", "1M").succeeded();
    Path template = Files.writeString(folder.resolve("bookshop.yaml"), learned.out());
    Spate.run("generate", template.toString(), "--to", address).succeeded();

    SeededDatabase shop = new SeededDatabase(address, folder);
    assertThat(learned.err()).isEmpty();
    assertThat(learned.out()).doesNotContain(server.password());
    assertThat(rowsIn(shop)).isBetween(1_000_000L, 1_020_000L);
    assertThat(shop.count("pg_stat_user_tables")).isEqualTo(12);
    assertThat(shop.count("pg_constraint WHERE NOT convalidated")).isZero();
    assertThat(shop.count("shops JOIN employees e ON e.id = manager_id")).isPositive();
    assertThat(shop.count("employees WHERE reports_to IS NOT NULL")).isPositive();
  }

  /** The sink takes a repeated key for an update, so the rows are counted too. */
  @ParameterizedTest
  @ValueSource(strings = {"bookshop", "tenants", "social", "migrations", "wholesale"})
  void aScriptItsRowsAndItsDumpEachGiveRowsThatFit(String name) throws IOException {
    Path script = EXAMPLES.resolve(name + ".sql");
    String ddl = Files.readString(script);
    String filled = assertFits(ddl, learn(script.toString(), 5000L));

    assertFits(ddl, learn(filled, 12_000L));

    String pgDump = PostgresServer.programs().orElseThrow().resolve("pg_dump").toString();
    String dump = Spate.run(new ProcessBuilder(pgDump, filled)).succeeded().out();
    assertFits(ddl, learn(Files.writeString(folder.resolve("dump.sql"), dump).toString(), 200L));
  }

  private String assertFits(String ddl, String template) {
    SeededDatabase database = fill(ddl.replaceAll("INSERT .*", ""), template);
    assertThat(template)
        .doesNotContain("# Not ")
        .contains(String.format(Locale.ROOT, ": %,d rows for", rowsIn(database)));
    return database.address();
  }

  @Test
  void learnsValuesAndChildrenButNoOnesSecrets() {
    String template = learn(server.createDatabase(CLINIC, CLINIC_ROWS), null);
    SeededDatabase copy = fill(CLINIC, template);

    assertThat(template).doesNotContain("Zebulon", "Quux", "xeroderma", "north");
    assertThat(
            copy.rows(
                "SELECT n, count(*) FROM (SELECT count(v.id) n FROM patients p LEFT JOIN visits v ON patient = p.id GROUP BY p.id) c GROUP BY n ORDER BY n"))
        .containsExactly("0|500", "1|400", "6|100");
    assertThat(copy.count("patients WHERE plan = 'gold'")).isBetween(200L, 300L);
    assertThat(copy.count("visits WHERE reason = 'surgery' AND fee = 900")).isBetween(280L, 390L);
    assertThat(copy.count("visits WHERE details ->> 'room' = 'east'")).isEqualTo(1000);
    assertThat(copy.count("visits WHERE device::jsonb ->> 'model' = '4'")).isEqualTo(1000);
    assertThat(copy.count("(SELECT FROM visits GROUP BY ward HAVING count(*) > 750) busy")).isOne();
  }

  @Test
  void copiesNothingFromATableOfAFewRows() {
    String ddl =
        "CREATE TABLE admins (id int, team text, since date, extra jsonb, blank jsonb, unset text)";
    String address =
        server.createDatabase(
            ddl,
            "INSERT INTO admins SELECT n, 'xylo', '1999-07-13', '{\"pin\": \"quux\"}', '{}' FROM generate_series(1, 3) n");
    String template = learn(address, null);

    assertThat(template).doesNotContain("xylo", "quux", "1999-07-13");
    assertThat(fill(ddl, template).count("admins")).isEqualTo(3);
    assertThat(learn(address, null, "admins.team")).contains("xylo");
  }

  @Test
  void followsIntervalsAndEqualConditionsAsTheCatalogPrintsThem() {
    String ddl =
        """
        CREATE TABLE loans (
          born date NOT NULL, joined date NOT NULL CHECK (joined > born + interval '16 years'),
          lent date NOT NULL, due date NOT NULL CHECK (due >= lent + 45),
          opens timestamp NOT NULL, closes timestamp CHECK (closes > opens + interval '20 hours'),
          playing interval NOT NULL CHECK (playing > interval '0'),
          status text NOT NULL CHECK (status IN ('out', 'back')), returned date,
          CHECK ((status = 'back') = (returned IS NOT NULL)));
        """;

    assertFits(ddl, learn(server.createDatabase(ddl), 500L));
  }

  @Test
  void warnsOfACountThatCannotSizeTheTables() {
    SeededDatabase clinic = new SeededDatabase(server.createDatabase(CLINIC), folder);

    assertThat(clinic.generate(learn(clinic.address(), 50L), "--count=1M").succeeded().err())
        .contains("spate learn SOURCE --rows 1000000 > ");
  }

  @Test
  void aLoadThatFailsLeavesNothingToResume() {
    String template = learn(server.createDatabase(CLINIC), 50L);
    SeededDatabase strict =
        new SeededDatabase(
            server.createDatabase(CLINIC, "ALTER TABLE visits ADD CHECK (id < 5)"), folder);

    assertThat(strict.failure(1, template)).contains("visits_id_check").doesNotContain("resume");
    assertThat(rowsIn(strict)).isZero();
  }

  @Test
  void appendingChangesNoOldRowUnlessTheTableHasAKey() {
    String real = "INSERT INTO patients VALUES (7, 'Zebulon Quux', 'gold')";
    SeededDatabase clinic = new SeededDatabase(server.createDatabase(CLINIC, real), folder);
    String template = learn(clinic.address() + "#patients", 50L);

    assertThat(clinic.failure(2, template, "--append")).contains("(id)=(7)", "--overwrite");
    assertThat(clinic.rows("TABLE patients")).containsExactly("7|Zebulon Quux|gold");

    clinic.generate(template.replace("index + 1", "index + 101"), "--append").succeeded();
    assertThat(clinic.count("patients WHERE id > 100")).isBetween(50L, 51L);
    assertThat(clinic.count("patients WHERE full_name = 'Zebulon Quux'")).isOne();

    String keyed = template.replace("    rows:", "    key: {id: '${index + 1}'}\n    rows:");
    clinic.generate(keyed, "--append").succeeded();
    assertThat(clinic.count("patients WHERE full_name = 'Zebulon Quux'")).isZero();
  }

  @Test
  void keepsAListAndLearnsOnlyTheTablesNamed() {
    String address = server.createDatabase(CLINIC, CLINIC_ROWS);

    assertThat(fill(CLINIC, learn(address + "#wards", null, "wards.code")).rows("TABLE wards"))
        .containsExactly("north", "south");
    assertThat(learn(address + "#visits", null)).contains("topic: patients");
    assertThat(learn(address + "#patients", null)).doesNotContain("visits");
  }

  @Test
  void aUserWhoMayOnlyReadSomeTablesLearnsTheRestFromTheSchema() {
    String address = server.createDatabase(CLINIC, CLINIC_ROWS);
    PostgresServer.query(
        address,
        "CREATE ROLE clinic_reader LOGIN PASSWORD 'hunter2'; GRANT SELECT ON patients TO clinic_reader");

    String template = learn(address.replaceFirst("//.*@", "//clinic_reader:hunter2@"), null);

    assertThat(template)
        .contains("gold", "Not read: the rows of visits, because permission was denied")
        .doesNotContain("checkup", "hunter2");
  }

  @Test
  void noMistakeShowsThePassword() {
    String address = server.createDatabase(CLINIC);

    for (List<String> mistake :
        List.of(
            List.of(address + "#nope"),
            List.of(address + "x"),
            List.of(address.replace("postgres:", "mysql:")),
            List.of(address, "--from=-1h"),
            List.of(address, "--replace=nope"))) {
      Spate.Result result =
          Spate.run(Stream.concat(Stream.of("learn"), mistake.stream()).toArray(String[]::new));
      assertThat(result.exit()).isPositive();
      assertThat(result.err()).startsWith("error: ").doesNotContain(server.password());
    }
  }
}
