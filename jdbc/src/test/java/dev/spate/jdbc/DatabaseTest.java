package dev.spate.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spate.generator.BadInputException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "postgres://me:hunter2@db:5433/shop#orders postgres://db:5433/shop",
        "postgresql://me:hun@ter2@[::1]/shop postgres://[::1]/shop",
        "jdbc:postgresql://db/shop?user=me@corp&password=hunter2 postgres://db/shop",
        "jdbc:mariadb://db/shop?user=me&password=hunter2 jdbc:mariadb://db/shop",
        "jdbc:mysql://me:hunter2@db/shop jdbc:mysql",
        "jdbc:mysql://me:1234?@db/shop jdbc:mysql",
        "jdbc:sqlserver://db;password=hunter2 jdbc:sqlserver://db",
        "jdbc:oracle:thin:me/hunter2@db:1521/shop jdbc:oracle",
      })
  void isShownWithoutItsLogin(String address, String shown) {
    assertThat(Database.at(address, Map.of())).hasToString(shown);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgres://me:hun/ter2@db/shop",
        "postgres://me:12/hunter2@db/shop",
        "postgres://me:12#hunter2@db/shop",
        "postgres://me:12?hunter2@db/shop",
        "postgres://me:%hunter2@db/shop",
        "postgres://me:hunter2@db:99999/shop",
        "postgres:shop"
      })
  void refusesAMalformedAddressWithoutQuotingIt(String address) {
    assertThatThrownBy(() -> Database.at(address))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("postgres://USER@HOST:PORT/DATABASE")
        .hasMessageNotContaining("hun")
        .hasNoCause();
  }

  @Test
  void refusesAParameterThatTheDriverWouldPassOver() {
    assertThatThrownBy(() -> Database.at("postgres://db/shop?ssl_mode=require"))
        .hasMessageContaining("no parameter 'ssl_mode'");
  }

  @Test
  void saysWhereADriverGoes() {
    assertThatThrownBy(() -> Database.at("jdbc:nosuch://db/shop?password=hunter2").connect())
        .isInstanceOf(BadInputException.class)
        .hasMessage(
            "no JDBC driver takes jdbc:nosuch://db/shop; name the driver's jar in SPATE_CLASSPATH");
  }
}
