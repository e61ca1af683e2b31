package dev.spate.analytics.internal.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.throwable;

import dev.spate.analytics.SqlSession;
import dev.spate.analytics.TestCluster;
import dev.spate.generator.BadInputException;
import dev.spate.generator.SpateException;
import dev.spate.generator.Summary;
import dev.spate.generator.Template;
import dev.spate.generator.TemplateException;
import dev.spate.generator.internal.slice.RunLimits;
import dev.spate.kafka.KafkaSink;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkRunTest {
  private static final String TEMPLATE =
      """
      tables:
        users: {rows: 30, topic: users, key: "${id}", fields: {id: "${index}"}}
      streams:
        clicks:
          topic: all
          key: ${int(1, 9)}
          timestamp: ${epochMillis(time) + 3000000000000}
          headers: {trace: "${maybe(0.5, uuid())}"}
          faults: {duplicate: 0.1, drop: 0.1, tombstone: 0.1, late: {share: 0.1, by: 1m}}
          value: {n: "${index}"}
      flows:
        orders:
          topic: all
          key: ${index % 9}
          timestamp: ${epochMillis(time) + 3000000000000}
          steps:
            placed:
              value: {order: "${index}"}
              next: [{to: paid, after: "${exponential(200ms)}"}]
            paid:
              value: {order: "${index}", paid: true}
      """;

  @Test
  void eachPartitionGetsWhatOneMachineSendsIt() {
    Template here = Template.loader().topicPrefix("here_").parse(TEMPLATE);
    Template there = Template.loader().topicPrefix("there_").parse(TEMPLATE);
    Summary expected =
        here.run().count(5000).into(new KafkaSink(TestCluster.CONNECTION, here.topics()));

    try (SqlSession sql = TestCluster.settings().conf("spark.spate.roundEvents", "1500").open()) {
      Summary summary = new SparkRun(sql, there, new RunLimits(0, 5000L, null)).toKafka();

      assertThat(summary).usingRecursiveComparison().ignoringFields("elapsed").isEqualTo(expected);
    }
    assertThat(records("there_all")).hasSizeGreaterThan(4000).isEqualTo(records("here_all"));
    assertThat(TestCluster.rows("SELECT count(*) FROM there_users")).containsExactly("30");
  }

  @Test
  void childrenAndSharedStateAreWhatOneMachineGives() {
    String linked =
        """
        running: {total: 0}
        streams:
          credits:
            topic: linked
            key: ${index % 3}
            timestamp: 3000000000000
            set: {"total[index % 3]": "${total[index % 3] + 100}"}
            value: {total: "${total[index % 3]}"}
        flows:
          orders:
            steps:
              placed:
                value: {n: "${index}"}
                children:
                  linked:
                    each: {repeat: "${int(0, 5)}", of: 0}
                    key: ${n % 3}
                    timestamp: 3000000000000
                    set: {"total[n % 3]": "${total[n % 3] - item}"}
                    value: {total: "${total[n % 3]}"}
        """;
    Template here = Template.loader().topicPrefix("here_").parse(linked);
    Template there = Template.loader().topicPrefix("there_").parse(linked);
    here.run().skip(99).count(3000).into(new KafkaSink(TestCluster.CONNECTION, here.topics()));
    try (SqlSession sql = TestCluster.settings().conf("spark.spate.roundEvents", "700").open()) {
      new SparkRun(sql, there, new RunLimits(99, 3000L, null)).toKafka();
    }

    assertThat(records("there_linked")).hasSizeGreaterThan(4000).isEqualTo(records("here_linked"));
  }

  private static List<String> records(String topic) {
    return TestCluster.rows(
        "SELECT _partition, _offset, _key, _value, _timestamp, _headers FROM %s ORDER BY 1, 2"
            .formatted(topic));
  }

  @Test
  void aRefusedRecordFailsTheRun() {
    String topic = TestCluster.emptyTopic(1, Map.of("max.message.bytes", "1000"));
    Template large =
        Template.parse(
            "streams: {"
                + topic
                + ": {value: \"${pattern('[a-z]{900}')}${pattern('[a-z]{900}')}\"}}");

    assertThatThrownBy(
            () -> new SparkRun(TestCluster.SQL, large, new RunLimits(0, 5L, null)).toKafka())
        .isInstanceOf(SpateException.class)
        .hasMessageContaining("cannot write to topic '" + topic + "'");
  }

  @Test
  void aMistakeOnAnExecutorKeepsItsPlace(@TempDir Path out) {
    Template template = Template.parse("streams:\n  s:\n    value: {id: '${unique(1, 3)}'}");
    SparkRun run = new SparkRun(TestCluster.SQL, template, new RunLimits(0, 5L, null));

    assertThatThrownBy(() -> run.toParquet(out.toString(), false))
        .isInstanceOf(TemplateException.class)
        .hasMessageStartingWith("template:3:17: in s.value.id: unique(1, 3) has run out")
        .asInstanceOf(throwable(TemplateException.class))
        .extracting(TemplateException::file, TemplateException::line, TemplateException::column)
        .containsExactly("template", 3, 17);
  }

  @Test
  void parquetHasAFolderForEachTopicAndIsReplacedOnlyWhenAsked(@TempDir Path out) {
    Template template = Template.parse(TEMPLATE);
    SparkSession spark = TestCluster.SQL.spark();
    Function<Long, SparkRun> run =
        count -> new SparkRun(TestCluster.SQL, template, new RunLimits(0, count, null));

    Summary summary = run.apply(900L).toParquet(out.toString(), false);
    assertThatThrownBy(() -> run.apply(5L).toParquet(out.toString(), false))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("add --overwrite");

    long values = template.run().count(900).events().filter(event -> event.value() != null).count();
    assertThat(List.of(summary.events(), summary.tableRows(), summary.delivered()))
        .containsExactly(900L, 30L, values);
    assertThat(spark.read().parquet(out + "/all").count()).isEqualTo(values - 30);
    run.apply(0L).toParquet(out.toString(), true);
    assertThat(spark.read().parquet(out + "/all").count()).isZero();
    assertThat(spark.read().parquet(out + "/users").count()).isEqualTo(30);
  }

  @Test
  void anEventWithChildrenInOtherTablesCountsOnce(@TempDir Path out) {
    Template template =
        Template.parse(
            """
        streams:
          a: {value: 1, children: {b: {each: "${[1, 2]}", as: n, value: 2}}}
        flows:
          f:
            rate: 5/s
            steps:
              one: {topic: a, value: 3, next: [{to: two, after: 1ms}]}
              two: {topic: c, value: 4, children: {b: {each: "${[1]}", as: n, value: 5}}}
        """);
    Summary summary =
        new SparkRun(TestCluster.SQL, template, new RunLimits(0, 50L, null))
            .toParquet(out.toString(), false);

    assertThat(summary.events()).isEqualTo(50);
    assertThat(summary.delivered()).isEqualTo(template.run().count(50).events().count());
  }

  @Test
  void icebergHasATableForEachTopic(@TempDir Path lake) {
    Template template = Template.parse(TEMPLATE);
    RunLimits limits = new RunLimits(0, 900L, null);
    try (SqlSession sql =
        SqlSession.on(TestCluster.SQL.connection()).warehouse(lake.toString()).open()) {
      Summary all = new SparkRun(sql, template, limits).toIceberg("shop", false);
      new SparkRun(sql, template.only("users"), limits).toIceberg("people", false);

      assertThat(sql.collect("SELECT * FROM iceberg.shop.all")).hasSize((int) all.delivered() - 30);
      assertThat(sql.collect("SELECT * FROM iceberg.shop.users"))
          .hasSize(30)
          .hasSameElementsAs(sql.collect("SELECT * FROM iceberg.people"));
      assertThatThrownBy(() -> new SparkRun(sql, template, limits).toIceberg("shop", false))
          .hasMessageContaining("add --overwrite");
      assertThatThrownBy(() -> new SparkRun(sql, template, limits).toIceberg("people", true))
          .hasMessageContaining("people is a table");
      assertThatThrownBy(
              () -> new SparkRun(sql, template.only("users"), limits).toIceberg("shop", true))
          .hasMessageContainingAll("shop is a namespace", "shop.users");
    }
  }

  @Test
  void noTopicsTableLiesInsideAnothersOrSharesIt(@TempDir Path lake) {
    String yaml =
        """
        streams:
          a: {topic: %s, value: {id: 1}}
          b: {topic: Orders.data, value: {id: 2}}
        """;
    RunLimits limits = new RunLimits(0, 10L, null);
    try (SqlSession sql =
        SqlSession.on(TestCluster.SQL.connection()).warehouse(lake.toString()).open()) {
      new SparkRun(sql, Template.parse(yaml.formatted("Orders")), limits).toIceberg("db", false);
      Template clashing = Template.parse(yaml.formatted("orders_data"));

      assertThat(TestCluster.rows(sql, "SELECT DISTINCT id FROM iceberg.db.Orders"))
          .containsExactly("1");
      assertThat(TestCluster.rows(sql, "SELECT DISTINCT id FROM iceberg.db.Orders_data"))
          .containsExactly("2");
      assertThatThrownBy(() -> new SparkRun(sql, clashing, limits).toIceberg("other", true))
          .hasMessageContaining("two topics would share the table");
      assertThat(lake.resolve("other")).doesNotExist();
    }
  }
}
