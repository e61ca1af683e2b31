package dev.spate.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spate.bench.database.PostgresServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sql command with its Iceberg catalog in a real PostgreSQL. */
class IcebergCatalogIT {
  private static final PostgresServer POSTGRES = SeededDatabase.postgres();
  private static final String PASSWORD = POSTGRES.password();

  @TempDir Path warehouse;

  private ProcessBuilder sql(String... args) {
    ProcessBuilder command =
        Spate.command(List.of(), "sql", "--format=csv", "--warehouse=" + warehouse);
    command.command().add("-b127.0.0.1:" + Spate.freePort()); // None of this needs Kafka.
    command.command().addAll(List.of(args));
    return command;
  }

  private static String catalog(String password) {
    return "--catalog=jdbc:postgresql://127.0.0.1:"
        + POSTGRES.port()
        + "/postgres?user="
        + PostgresServer.USER
        + "&password="
        + password;
  }

  @Test
  void writesAndCompactsATableAndShowsThePasswordNowhere() throws IOException {
    ProcessBuilder write =
        sql("SELECT id FROM range(0, 4, 1, 2)", "--to=iceberg:d.x", catalog(PASSWORD));
    write.environment().put("SPATE_LOG", "debug");
    StringBuilder seen = new StringBuilder(Spate.run(write).succeeded().err());

    Spate.Result compacted =
        Spate.run(
            sql(
                """
                SET;
                CALL iceberg.system.rewrite_data_files(table => 'd.x', options => map('rewrite-all', 'true'));
                SELECT sum(id), (SELECT count(*) FROM iceberg.d.x.files) FROM t
                """,
                "--table=t=iceberg:d.x",
                catalog(PASSWORD)));
    assertThat(compacted.succeeded().lines()).endsWith("6,1");

    seen.append(compacted.out());
    try (Stream<Path> files = Files.walk(warehouse)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        seen.append(Files.readString(file, ISO_8859_1));
      }
    }
    assertThat(seen.toString().lines().filter(line -> line.contains(PASSWORD))).isEmpty();
    assertThat(Stream.of("Connecting to JDBC", "iceberg.jdbc.password", "spate.checkpoint-id"))
        .as("signs that the log, the settings and the table were all read")
        .allMatch(sign -> seen.indexOf(sign) >= 0);

    Spate.Result without = Spate.run(sql("SELECT 1 AS id", "--to=iceberg:d.x", "--overwrite"));
    assertThat(without.err()).contains("belongs to a catalog", "--catalog");
    assertThat(without.exit()).isEqualTo(2);
  }

  @Test
  void takesOverATableOfTheWarehouseOnlyOnceItIsRegistered() {
    Spate.run(sql("SELECT 7 AS id", "--to=iceberg:d.old")).succeeded();
    assertThat(Spate.run(sql("SELECT 8 AS id", "--to=iceberg:d.old", catalog(PASSWORD))).err())
        .contains("register_table");

    String script =
        """
        CALL iceberg.system.register_table('d.old', '%s/d/old/metadata/v1.metadata.json');
        SELECT id + 1 AS id FROM iceberg.d.old
        """
            .formatted(warehouse);
    Spate.run(sql(script, "--to=iceberg:d.old", "--overwrite", catalog(PASSWORD))).succeeded();
    assertThat(Spate.run(sql("SELECT * FROM iceberg.d.old")).err())
        .as("its old versions are no longer taken for the table")
        .contains("belongs to a catalog");
  }

  @Test
  void namesAWrongPasswordWithoutQuotingIt() {
    Spate.Result result = Spate.run(sql("SELECT 1", "--to=iceberg:d.x", catalog("hunter2")));
    assertThat(result.err())
        .contains("password authentication failed")
        .doesNotContain("hunter2")
        .hasLineCount(1);
    assertThat(result.exit()).isEqualTo(1);
  }
}
