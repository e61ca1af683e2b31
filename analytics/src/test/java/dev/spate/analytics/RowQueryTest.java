package dev.spate.analytics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spate.analytics.json.TopicSchema;
import dev.spate.generator.BadInputException;
import dev.spate.generator.SpateException;
import java.nio.ByteBuffer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowQueryTest {
  private static final TopicSchema SCHEMA =
      TopicSchema.declared(
          "userId INT, price DOUBLE, at TIMESTAMP, name STRING, home STRUCT<city STRING, zip INT>,"
              + " items ARRAY<STRUCT<n INT>>, tags MAP<STRING, INT>");
  private static final String RECORD =
      """
      { "userId": 7, "price": 4.50, "at": "2025-01-01 10:00:00", "name": "Zo\\u00eb",
        "home": {"city": "Oslo", "zip": 150, "secret": 1}, "items": [{"n": 1, "x": 2}, null],
        "tags": {"a":1, "b":2}, "other": true }""";

  private static String apply(RowMapper mapper, String value) {
    byte[] bytes = value.getBytes(UTF_8);
    ByteBuffer result =
        mapper.apply(
            ByteBuffer.wrap(bytes),
            () -> new ConsumerRecord<>("t", 2, 9, "k".getBytes(UTF_8), bytes));
    return result == null ? null : UTF_8.decode(result).toString();
  }

  private static RowMapper mapper(String sql) {
    return new RowQuery(sql).over(SCHEMA);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT USERID, price, at, name FROM t | {"userId":7,"price":4.50,"at":"2025-01-01 10:00:00","name":"Zo\\u00eb"}
          SELECT price AS cost, v.home.city FROM t v | {"cost":4.50,"city":"Oslo"}
          SELECT home, items, tags FROM t | {"home":{"city":"Oslo","zip":150},"items":[{"n":1},null],"tags":{"a":1,"b":2}}
          SELECT mask(home.city) m, left(sha2(home.city, 256), 0) h FROM t | {"m":"Xxxx","h":""}
          SELECT sha2('abc', 256) h FROM t | {"h":"ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"}
          SELECT price * 2 AS twice, twice + 1 AS more, at + INTERVAL 1 DAY AS due FROM t | {"twice":9.0,"more":10.0,"due":"2025-01-02T10:00:00Z"}
          SELECT concat(name, '"') AS q, transform(items, i -> i.n) AS ns FROM t | {"q":"Zoë\\"","ns":[1,null]}
          SELECT _key AS k, _offset, _partition FROM t WHERE _key = 'k' | {"k":"k","_offset":9,"_partition":2}
          SELECT upper(home.city) AS _value FROM t; | OSLO
          SELECT name FROM t WHERE price > 5 |
          """)
  void selects(String sql, String expected) {
    assertThat(apply(mapper(sql), RECORD)).isEqualTo(expected);
  }

  @Test
  void aStarAloneLeavesTheBytesAsTheyAre() {
    assertThat(apply(mapper("SELECT * FROM t WHERE _offset = 9"), RECORD)).isEqualTo(RECORD);
  }

  @Test
  void aStarAmongOthersIsTheFieldsAndNotTheEnvelope() {
    RowMapper mapper =
        new RowQuery("SELECT *, a + 1 AS c FROM t WHERE _offset = 9")
            .over(TopicSchema.declared("a INT, b STRING"));
    assertThat(apply(mapper, "{\"a\":1}")).isEqualTo("{\"a\":1,\"b\":null,\"c\":2}");
  }

  @Test
  void copiesTheValueThatTheConditionSaw() {
    RowMapper mapper = mapper("SELECT userId FROM t WHERE userId = 2");
    assertThat(apply(mapper, "{\"userId\":1,\"userId\":2,\"USERID\":3}"))
        .isEqualTo("{\"userId\":2}");
    assertThat(apply(mapper, "{\"USERID\":2}")).isEqualTo("{\"userId\":2}");
  }

  @Test
  void aNestedNullIsNotTheValueOfTheRecordBefore() {
    RowMapper mapper = mapper("SELECT home.zip FROM t WHERE home.zip = 150");
    assertThat(apply(mapper, RECORD)).isEqualTo("{\"zip\":150}");
    assertThat(apply(mapper, "{\"home\":{\"city\":\"Rome\"}}")).isNull();
    assertThat(apply(mapper, "{\"home\":null}")).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          {"userId":"many"} | field 'userId' holds "many"
          {"userId":1 | not a JSON object
          {"userId":0} | Division by zero
          """)
  void saysWhyARecordCannotBeEvaluated(String value, String reason) {
    assertThatThrownBy(() -> apply(mapper("SELECT * FROM t WHERE 1 / userId > 0"), value))
        .isInstanceOf(SpateException.class)
        .hasMessageContaining(reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT COUNT(*) FROM t | an aggregate
          SELECT name FROM t GROUP BY name | an aggregate
          SELECT * FROM t JOIN u ON t.a = u.a | a join
          SELECT * FROM t WHERE rand() < 0.5 | rand()
          SELECT now() FROM t | now()
          SELECT * FROM t WHERE at < current_timestamp | current_timestamp
          SELECT unix_timestamp() FROM t | differs from one reading
          SELECT shuffle(items) FROM t | shuffle()
          SELECT reflect('java.lang.Math', 'abs', -1) FROM t | reflect()
          SELECT explode(items) FROM t | several rows
          SELECT rank() OVER (ORDER BY price) FROM t | a window function
          SELECT DISTINCT name FROM t | DISTINCT
          SELECT * FROM t LIMIT 3 | LIMIT
          SELECT * FROM t WHERE userId IN (SELECT a FROM u) | a subquery
          DROP TABLE t | more than SELECT
          """)
  void refusesWhatIsNotRowByRow(String sql, String reason) {
    assertThatThrownBy(() -> mapper(sql))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(reason, "sql --to");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT prise FROM t | `price`
          SELECT name, name FROM t | two columns are named 'name'
          SELECT sha2(_key, 256) AS _key FROM t | keeps its source's keys
          SELECT name AS _value, price FROM t | the whole value
          """)
  void refusesMistakes(String sql, String reason) {
    assertThatThrownBy(() -> mapper(sql))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(reason);
  }
}
