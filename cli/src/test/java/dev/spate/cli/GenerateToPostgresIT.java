package dev.spate.cli;

import static dev.spate.cli.SeededDatabase.ACCOUNTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spate.generator.Event;
import dev.spate.generator.Template;
import dev.spate.jdbc.Database;
import dev.spate.jdbc.write.TableLoad;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code generate} leaves in a real PostgreSQL. */
class GenerateToPostgresIT {
  private static final String IDS = "streams: {t: {value: {id: '${index + 1}'}}}";

  @TempDir Path folder;

  private SeededDatabase database(String... statements) {
    return new SeededDatabase(SeededDatabase.postgres().createDatabase(statements), folder);
  }

  @Test
  void createsTablesFromTheTypesAndKeysOfATemplate() {
    SeededDatabase shop = database();

    String err = shop.generate("shop", "--count=3000").succeeded().err();

    assertThat(err)
        .contains(
            "3,000 events and 1,200 table rows to postgres://127.0.0.1",
            "each event is a new row in payments, shipments",
            "products keeps one row for each sku",
            "orders keeps one row for each order_id")
        .doesNotContain(SeededDatabase.postgres().password());
    assertThat(shop.count("orders") + shop.count("payments") + shop.count("shipments"))
        .isEqualTo(3000);
    assertThat(
            shop.rows(
                "SELECT column_name, udt_name FROM information_schema.columns WHERE table_name = 'orders' ORDER BY ordinal_position"))
        .containsExactly(
            "order_id|text",
            "customer_id|int8",
            "items|jsonb",
            "total|numeric",
            "placed_at|timestamptz");
    assertThat(
            shop.rows(
                "SELECT conname FROM pg_constraint WHERE connamespace = 'public'::regnamespace"))
        .containsExactlyInAnyOrder("customers_pkey", "products_pkey", "orders_pkey");
    assertThat(
            shop.count(
                "orders WHERE total <> (SELECT sum((i->>'amount')::numeric) FROM jsonb_array_elements(items) i)"))
        .isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"views", "cdc", "rides", "auctions", "sensors", "payments", "clickstream"})
  void takesEachExample(String example) {
    assertThat(database().generate(example, "--count=2000").succeeded().err())
        .contains("2,000 events");
  }

  @ParameterizedTest
  @CsvSource({"views, netflix_view", "clickstream, clicks"})
  void aKeyThatOnlyChoosesAPartitionLosesNoEvent(String example, String table) {
    SeededDatabase database = database();
    database.generate(example, "--count=5000").succeeded();
    assertThat(database.count(table)).isEqualTo(5000);
  }

  @Test
  void aKeyThatIsAMapIsStoredAndMayRepeat() {
    SeededDatabase database = database();
    database
        .generate(
            "streams: {t: {key: {sensor: '${index % 2}'}, value: {n: '${index}'}}}", "--count=3")
        .succeeded();
    assertThat(database.rows("TABLE t ORDER BY n")).containsExactly("0|0", "1|1", "0|2");
  }

  @ParameterizedTest
  @CsvSource({
    "SELECT 1, 10",
    "CREATE TABLE t (id int), 1000",
    "'CREATE TABLE t (seq bigserial PRIMARY KEY, id int)', 1000",
    "'CREATE TABLE t (seq bigserial PRIMARY KEY, id int UNIQUE)', 10"
  })
  void theKeyIdIsPrimaryUnlessTheTableLetsItRepeat(String setUp, long rows) {
    SeededDatabase database = database(setUp);
    database
        .generate("streams: {t: {key: '${id}', value: {id: '${index % 10}'}}}", "--count=1000")
        .succeeded();
    assertThat(database.count("t")).isEqualTo(rows);
  }

  @Test
  void aKeyThatIsNamedForItsTableIsPrimary() {
    SeededDatabase database = database();
    String stream = "%s: {key: '${%s}', value: {%<s: 1, n: '${index}'}}";
    String streams =
        String.join(
            ", ",
            stream.formatted("trips", "trip_id"),
            stream.formatted("deliveries", "deliveryId"),
            stream.formatted("boxes", "box_id"),
            stream.formatted("pings", "trip_id"));
    database.generate("streams: {" + streams + "}", "--count=12").succeeded();
    assertThat(Stream.of("trips", "deliveries", "boxes", "pings").map(database::count))
        .containsExactly(1L, 1L, 1L, 3L);
  }

  @Test
  void refusesAKeyThatDiffersFromItsRow() {
    assertThat(database().failure(2, "streams: {t: {key: {id: 1}, value: {id: 2}}}"))
        .contains("a record's key has 1 for 'id', but its value has 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"k1", "1"})
  void refusesAKeyThatIsNoMapAmongMaps(String key) {
    String template =
        "flows: {t: {steps: {a: {key: {id: 1}, value: {n: 1}, next: [{to: b}]}, b: {key: %s, value: null}}}}";

    assertThat(database().failure(2, template.formatted(key)))
        .contains("table t: its keys are maps, but a record has the key " + key);
  }

  /** The rows, and the notices too, are more than the sockets hold. */
  @Test
  @Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void noticesOfATriggerDoNotBlockACopy() {
    SeededDatabase database =
        database(
            """
            CREATE TABLE t (pad text);
            CREATE FUNCTION tell() RETURNS trigger LANGUAGE plpgsql AS
              $$ BEGIN RAISE NOTICE '%', NEW; RETURN NEW; END $$;
            CREATE TRIGGER tell BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION tell()""");

    database
        .generate("streams: {t: {value: {pad: \"${padLeft('', 999, 'x')}\"}}}", "--count=40k")
        .succeeded();

    assertThat(database.count("t")).isEqualTo(40_000);
  }

  @Test
  void anUpdateLeavesATableThatInheritsAlone() {
    SeededDatabase database =
        database(
            "CREATE TABLE t (id int PRIMARY KEY, n int); CREATE TABLE heir () INHERITS (t); INSERT INTO heir VALUES (1, -1)");

    database
        .generate("streams: {t: {value: {id: 1, n: '${index}'}}}", "--count=2", "--overwrite")
        .succeeded();

    assertThat(database.rows("TABLE t ORDER BY n")).containsExactly("1|-1", "1|1");
  }

  @Test
  void timesOfOneDayAreOneKeyInAColumnOfDates() {
    SeededDatabase database = database("CREATE TABLE t (day date PRIMARY KEY, n int)");
    database
        .generate("streams: {t: {rate: 1/h, value: {day: '${time}', n: '${index}'}}}", "--count=30")
        .succeeded();
    assertThat(database.rows("TABLE t ORDER BY 1"))
        .containsExactly("2025-01-01|23", "2025-01-02|29");
  }

  /** The second run repeats the key, so the same values go by COPY and then by MERGE. */
  @Test
  void fillsEachKindOfColumnByName() {
    SeededDatabase database =
        database(
            """
            CREATE TYPE mood AS ENUM ('calm', 'glad');
            CREATE DOMAIN code AS char(3);
            CREATE SCHEMA shop;
            CREATE TABLE shop."Odd Things" (
              note text DEFAULT 'kept', id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
              twice int GENERATED ALWAYS AS (2 * id) STORED, userid uuid, mood mood, code code,
              price numeric(6, 2), tags text[], grid int[], moods mood[], doc jsonb, word json,
              raw bytea, born date, seen timestamp, nothing int DEFAULT 1)""");
    String template =
        """
        streams:
          shop.Odd_Things:
            value:
              id: 7
              userId: 00000000-0000-0000-0000-000000000001
              mood: glad
              code: abc
              price: 1.5
              tags: ["a,b", 'c"\\', null, "NULL"]
              grid: [[1, 2], [3, 4]]
              moods: "{calm}"
              doc: {a: ["x\\ty"]}
              word: hello
              raw: AQL/
              born: ${time}
              seen: ${time + 90s}
              nothing: null
        """;
    for (int run = 0; run < 2; run++) {
      database.generate(template, "--count=1", "--append").succeeded();
      assertThat(database.rows("TABLE shop.\"Odd Things\""))
          .containsExactly(
              "kept|7|14|00000000-0000-0000-0000-000000000001|glad|abc|1.50"
                  + "|{\"a,b\",\"c\\\"\\\\\",NULL,\"NULL\"}|{{1,2},{3,4}}|{calm}|{\"a\": [\"x\\ty\"]}"
                  + "|\"hello\"|\\x0102ff|2025-01-01|2025-01-01 00:01:30|null");
    }
    assertThat(database.failure(2, template.replace("abc", "abcd"), "--append"))
        .contains("value too long");
    assertThat(database.rows("INSERT INTO shop.\"Odd Things\" DEFAULT VALUES RETURNING id"))
        .containsExactly("8");
  }

  @Test
  void namesAndValuesStayData() {
    SeededDatabase database = database("CREATE TABLE bystander (a int)");
    String template =
        """
        streams:
          select:
            key: {id: "'); --"}
            value:
              "a\\"; DROP TABLE bystander; -- ? {fn x} %s": "\\\\N\\t\\\\.\\n\\\\.\\r\\n'é😀\\x01"
              empty: ""
        """;
    for (int run = 0; run < 2; run++) {
      database.generate(template, "--count=1", "--append").succeeded();
      assertThat(database.rows("TABLE \"select\""))
          .containsExactly("'); --|\\N\t\\.\n\\.\r\n'é😀\u0001|");
    }
    assertThat(database.count("bystander")).isZero();
    assertThat(database.failure(2, "streams: {t: {value: {" + "n".repeat(64) + ": 1}}}"))
        .contains("63 bytes");
  }

  @Test
  void aFieldThatIsLeftOutTakesItsDefaultOrStaysAsItWas() {
    SeededDatabase database =
        database(
            "CREATE TABLE t (id int PRIMARY KEY, name text NOT NULL, state text NOT NULL DEFAULT CASE WHEN '[\"?\"]'::jsonb ? '?' THEN 'new' END, n int)");
    String template =
        """
        flows:
          t:
            count: 2
            topic: t
            steps:
              first:
                value: {id: "${index}", name: Ada, n: 1}
                next: [{to: second, when: "${index == 1}"}]
              second:
                value: {id: "${index}", state: paid, n: null}
        """;
    database.generate(template).succeeded();
    assertThat(database.rows("TABLE t ORDER BY id"))
        .containsExactly("0|Ada|new|1", "1|Ada|paid|null");
  }

  @Test
  void takesAvroAndValuesThatAreNotMaps() {
    SeededDatabase database = database();
    String template =
        """
        streams:
          a: {count: 1, format: avro, keyFormat: avro, key: "${id}", value: {id: x, at: "${time}", n: [1]}}
          b: {count: 1, value: "line ${index}"}
        """;
    database.generate(template).succeeded();
    assertThat(database.rows("SELECT a.*, b.value #>> '{}' FROM a, b"))
        .containsExactly("x|2025-01-01 00:00:00+00|[1]|line 0");
  }

  @Test
  void reportsEveryMisfitBeforeItChangesAnything() {
    SeededDatabase database =
        database(
            "CREATE TABLE t (id int PRIMARY KEY, name text NOT NULL, n int, sum int GENERATED ALWAYS AS (n) STORED, owner int)");
    String template =
        """
        streams:
          fresh: {value: {a: 1}}
          t: {value: {id: 1, nane: x, n: [1], sum: 1}}
        """;
    assertThat(database.failure(2, template))
        .contains(
            "table t: there is no column 'nane'; did you mean 'name'?",
            "'n' is integer, but the field is a list",
            "the database computes 'sum'",
            "no field fills 'name'");
    assertThat(
            database.failure(
                2,
                "streams: {t: {key: '${owner}', faults: {tombstone: 0.1}, value: {id: 1, name: x, owner: 2}}}"))
        .contains("its primary key must be [owner]");
    assertThat(database.failure(2, "streams: {fresh: {faults: {malformed: 1}, value: {a: 1}}}"))
        .contains("cannot hold a malformed record");
    assertThat(database.count("pg_tables WHERE tablename = 'fresh'")).isZero();
  }

  @Test
  void aTableThatHoldsRowsNeedsAppendOrOverwrite() {
    SeededDatabase database =
        database("CREATE TABLE t (id serial CHECK (id < 150000))", "INSERT INTO t VALUES (-1)");

    assertThat(database.failure(2, IDS))
        .contains("table t", "holds rows", "--append", "--overwrite");
    database.generate(IDS, "--append").succeeded();
    assertThat(database.count("t")).isEqualTo(11);

    assertThat(database.failure(1, IDS, "--overwrite", "--count=200k"))
        .contains("violates check constraint", "events committed: 0")
        .endsWith("to resume: --skip 0 --count 200000\n");
    assertThat(database.count("t")).isEqualTo(11);

    database.generate(IDS, "--overwrite", "--count=3").succeeded();
    assertThat(database.rows("TABLE t")).containsExactly("1", "2", "3");
    assertThat(database.rows("SELECT nextval('t_id_seq')"))
        .as("never moved back")
        .containsExactly("11");
  }

  @Test
  void overwriteNeverCascades() {
    SeededDatabase database =
        database(
            """
            CREATE TABLE t (id int PRIMARY KEY); INSERT INTO t VALUES (99);
            CREATE TABLE heir () INHERITS (t); INSERT INTO heir VALUES (77);
            CREATE TABLE other (t int REFERENCES t ON DELETE CASCADE); INSERT INTO other VALUES (99), (NULL)""");

    assertThat(database.failure(2, IDS, "--overwrite")).contains("rows of other refer to it");
    assertThat(database.count("other")).isEqualTo(2);

    database.rows("DELETE FROM other WHERE t = 99");
    database.generate(IDS, "--overwrite", "--count=2").succeeded();
    assertThat(database.rows("TABLE t ORDER BY id")).containsExactly("1", "2", "77");
    assertThat(database.count("other")).isEqualTo(1);
  }

  @Test
  void meetsForeignKeysInACycleToTheSameTableAndFromAChildThatComesFirst() {
    SeededDatabase database =
        database(
            """
            CREATE TABLE shops (id int PRIMARY KEY, manager int NOT NULL);
            CREATE TABLE staff (id int PRIMARY KEY, shop int NOT NULL REFERENCES shops, boss int REFERENCES staff, pad text);
            ALTER TABLE shops ADD FOREIGN KEY (manager) REFERENCES staff;
            CREATE TABLE visits (shop int REFERENCES shops)""");
    String template =
        """
        tables:
          visits: {topic: visits, rows: 10, fields: {shop: "${int(0, 9)}"}}
          shops: {topic: shops, rows: 10, fields: {id: "${index}", manager: "${int(0, 4999)}"}}
          staff:
            topic: staff
            rows: 5000
            fields:
              id: ${index}
              shop: ${int(0, 9)}
              boss: ${int(0, 4999)}
              pad: ${padLeft('', 999, 'x')}
        """;

    database.generate(template).succeeded();
    database.generate(template, "--overwrite").succeeded();
    assertThat(database.failure(1, template.replace("int(0, 4999)", "int(0, 9999)"), "--overwrite"))
        .contains("violates foreign key constraint");

    assertThat(database.count("staff")).isEqualTo(5000);
    assertThat(
            database.count(
                "pg_constraint WHERE contype = 'f' AND convalidated AND NOT condeferrable"))
        .isEqualTo(4);
  }

  /** The second batch of each child has the first row whose parent is yet to come. */
  @ParameterizedTest
  @CsvSource({"INITIALLY DEFERRED, INITIALLY DEFERRED", "INITIALLY DEFERRED, ''", "DEFERRABLE, ''"})
  void aParentMayComeLaterHoweverItsKeyIsDeclared(String first, String second) {
    SeededDatabase database =
        database(
            "CREATE TABLE parent (id int PRIMARY KEY)",
            "CREATE TABLE a (p int REFERENCES parent %s, pad text)".formatted(first),
            "CREATE TABLE b (p int REFERENCES parent %s, q int REFERENCES parent %s, pad text)"
                .formatted(first, second));
    String keys =
        "SELECT conname, condeferrable, condeferred FROM pg_constraint WHERE contype = 'f' ORDER BY 1";
    List<String> before = database.rows(keys);
    String template =
        """
        streams:
          parent: {value: {id: "${index}"}}
          a: {value: {p: "${if(index < 1200, 0, 3999)}", pad: "${padLeft('', 999, 'x')}"}}
          b: {value: {p: 0, q: "${if(index < 2400, 0, 3999)}", pad: "${padLeft('', 999, 'x')}"}}
        """;

    database.generate(template, "--count=12000").succeeded();

    assertThat(database.count("b")).isEqualTo(4000);
    assertThat(database.rows(keys)).isEqualTo(before);
  }

  @Test
  void saysWhatAUserWhoOwnsNothingLacks() {
    SeededDatabase owner =
        database(
            """
            CREATE TABLE t (id serial); CREATE TABLE parent (id int PRIMARY KEY);
            CREATE TABLE child (p int REFERENCES parent); CREATE ROLE guest LOGIN PASSWORD 'guest';
            GRANT ALL ON t, parent, child TO guest; GRANT USAGE, SELECT ON t_id_seq TO guest""");
    SeededDatabase guest =
        new SeededDatabase(owner.address().replaceFirst("//.*@", "//guest:guest@"), folder);

    assertThat(guest.failure(2, IDS)).contains("GRANT SELECT, UPDATE ON SEQUENCE public.t_id_seq");
    assertThat(
            guest.failure(
                1, "streams: {parent: {value: {id: '${index}'}}, child: {value: {p: 99}}}"))
        .contains(
            "violates foreign key", "cannot defer the foreign keys: must be owner of table child");
    owner.rows("GRANT UPDATE ON t_id_seq TO guest");
    guest.generate(IDS).succeeded();
  }

  @Test
  void fillsATableWithRowSecurityWithinItsPolicy() {
    SeededDatabase owner =
        database(
            """
            CREATE TABLE t (id int); CREATE ROLE tenant LOGIN PASSWORD 'tenant'; GRANT ALL ON t TO tenant;
            ALTER TABLE t ENABLE ROW LEVEL SECURITY; CREATE POLICY few ON t USING (id <= 10)""");
    SeededDatabase tenant =
        new SeededDatabase(owner.address().replaceFirst("//.*@", "//tenant:tenant@"), folder);

    assertThat(tenant.failure(1, IDS, "--count=11")).contains("violates row-level security");
    tenant.generate(IDS).succeeded();

    assertThat(owner.count("t")).isEqualTo(10);
  }

  /** A pooler lends the session to another program after each transaction. */
  @Test
  void everyTransactionHasItsSettingsAndLeavesNoneBehind() throws SQLException {
    String show = "SELECT current_setting('enable_seqscan') || current_setting('lock_timeout')";
    List<String> seen = new ArrayList<>();
    try (TableLoad load = new TableLoad(Database.at(database().address()))) {
      for (int transaction = 0; transaction < 2; transaction++) {
        Statement statement = load.connection().createStatement();
        seen.add(firstCell(statement.executeQuery(show)));
        load.commit();
        seen.add(firstCell(statement.executeQuery(show)));
      }
    }
    assertThat(seen).containsExactly("off30s", "on0", "off30s", "on0");
  }

  private static String firstCell(ResultSet row) throws SQLException {
    row.next();
    return row.getString(1);
  }

  @Test
  void tombstonesOfAParentShareStatementsWhileNoChildComesBetween() {
    SeededDatabase database =
        database(
            """
            CREATE TABLE t (id int PRIMARY KEY); CREATE TABLE child (t int REFERENCES t);
            CREATE SEQUENCE statements;
            CREATE FUNCTION tally() RETURNS trigger LANGUAGE plpgsql AS
              $$ BEGIN PERFORM nextval('statements'); RETURN NULL; END $$;
            CREATE TRIGGER tally AFTER DELETE ON t EXECUTE FUNCTION tally()""");
    String template =
        """
        streams:
          child: {count: 1, value: {t: null}}
          t: {count: 1000, key: "${id}", faults: {tombstone: 0.5}, value: {id: "${index}"}}
        """;

    database.generate(template).succeeded();

    assertThat(database.count("t")).isBetween(400L, 600L);
    assertThat(database.count("statements WHERE last_value < 10")).isEqualTo(1);
  }

  @Test
  void deletesAParentOnlyAfterItsChildren() {
    SeededDatabase database =
        database(
            "CREATE TABLE orders (id int PRIMARY KEY)",
            "CREATE TABLE lines (id int PRIMARY KEY REFERENCES orders)");
    String template =
        """
        flows:
          order:
            rate: 100/s
            key: ${index}
            steps:
              a: {topic: orders, value: {id: "${index}"}, next: [{to: b}]}
              b: {topic: lines, value: {id: "${index}"}, next: [{to: c, when: "${index % 2 == 0}"}]}
              c: {topic: lines, value: null, next: [{to: d}]}
              d: {topic: orders, value: null}
        """;
    database.generate(template, "--count=300").succeeded();
    assertThat(List.of(database.count("orders"), database.count("lines")))
        .containsExactly(50L, 50L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"SELECT 1", "CREATE TABLE accounts (id int UNIQUE, balance int)"})
  void aRepeatedKeyIsAnUpdateAndATombstoneADelete(String setUp) {
    SeededDatabase database = database(setUp);
    database.generate(ACCOUNTS, "--count=2000").succeeded();
    assertThat(database.rows("TABLE accounts ORDER BY id"))
        .isEqualTo(SeededDatabase.accountsAfter(2000));
  }

  @Test
  void tombstonesNeedAKeyToFindTheirRows() {
    assertThat(database("CREATE TABLE accounts (id int, balance int)").failure(2, ACCOUNTS))
        .contains("table accounts: its primary key must be [id]");
  }

  @Test
  void aCompositeKeyOfTheTableTakesDuplicatesAsUpdates() {
    SeededDatabase database = database("CREATE TABLE t (a int, b text, n int, PRIMARY KEY (b, a))");
    String template =
        "streams: {t: {value: {a: '${index % 3}', b: 'k${index % 2}', n: '${index}'}}}";
    assertThat(Template.parse(template).topics().get(0).key()).isNull();
    database.generate(template, "--count=600").succeeded();
    assertThat(database.rows("SELECT count(*), min(n) FROM t")).containsExactly("6|594");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--live", "--threads=2"})
  void logicalDecodingGivesEveryChangeInOrder(String how) {
    SeededDatabase database =
        database("SELECT pg_create_logical_replication_slot('changes', 'test_decoding')");

    database.generate(ACCOUNTS, "--count=5000", how).succeeded();

    List<String> decoded =
        database.rows(
            "SELECT data FROM pg_logical_slot_get_changes('changes', NULL, NULL) WHERE data LIKE 'table%'");
    database.rows("SELECT pg_drop_replication_slot('changes')");
    List<String> expected = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Event event : SeededDatabase.accountEvents(5000).toList()) {
      String action =
          event.value() == null ? "DELETE" : seen.add(event.key()) ? "INSERT" : "UPDATE";
      String balance =
          event.value() == null
              ? ""
              : " balance[bigint]:" + SeededDatabase.json(event).get("balance");
      expected.add("table public.accounts: " + action + ": id[bigint]:" + event.key() + balance);
    }
    assertThat(decoded).isEqualTo(expected);
  }
}
