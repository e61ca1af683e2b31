package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spate.bench.database.PostgresServer;
import dev.spate.jdbc.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logging in to a real PostgreSQL. */
class PostgresLoginIT {
  private final PostgresServer server = SeededDatabase.postgres();
  private final String withoutPassword =
      "postgres://spate@127.0.0.1:" + server.port() + "/postgres";

  private static String show(String setting, Database database) throws SQLException {
    try (Connection connection = database.connect();
        ResultSet row = connection.createStatement().executeQuery("SHOW " + setting)) {
      row.next();
      return row.getString(1);
    }
  }

  @Test
  void takesThePasswordFromTheAddressBeforeTheEnvironment() throws SQLException {
    Database database = Database.at(server.address("postgres"), Map.of("PGPASSWORD", "wrong"));
    assertThat(show("TimeZone", database)).isEqualTo("UTC");
  }

  @Test
  void takesPsqlsVariablesAndParameters() throws SQLException {
    Database database =
        Database.at(
            withoutPassword + "?options=-csearch_path%3Dshop&connect_timeout=5",
            Map.of("PGPASSWORD", server.password()));
    assertThat(show("search_path", database)).isEqualTo("shop");
  }

  @Test
  void takesThePasswordFromAPgpassFile(@TempDir Path home) throws IOException, SQLException {
    Files.writeString(home.resolve(".pgpass"), "127.0.0.1:*:*:spate:" + server.password() + "\n");
    String realHome = System.setProperty("user.home", home.toString());
    try {
      assertThat(show("application_name", Database.at(withoutPassword, Map.of())))
          .isEqualTo("spate");
    } finally {
      System.setProperty("user.home", realHome);
    }
  }

  @Test
  void namesAWrongPasswordWithoutQuotingIt() {
    assertThatThrownBy(() -> Database.at(withoutPassword + "?password=hunter2").connect())
        .hasMessageContaining("password authentication failed")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void doesNotConnectInTheClearWhenTlsIsRequired() {
    assertThatThrownBy(() -> Database.at(server.address("postgres") + "?sslmode=require").connect())
        .hasMessageContaining("SSL");
  }
}
