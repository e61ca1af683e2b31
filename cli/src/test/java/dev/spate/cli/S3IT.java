package dev.spate.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.spate.broker.Broker;
import dev.spate.broker.SecuredBroker;
import dev.spate.generator.Template;
import dev.spate.kafka.KafkaSink;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sql command against a real S3 server. */
class S3IT {
  private static final String TOKEN = "FwoGZXIvYXdzEXAMPLE0session";

  @TempDir static Path home;
  private static S3Server s3;

  @BeforeAll
  static void startServer() throws IOException {
    s3 = new S3Server(home);
  }

  @AfterAll
  static void stopServer() {
    s3.close();
  }

  private static ProcessBuilder sql(String... args) {
    ProcessBuilder command = Spate.command(List.of(), "sql", "--format", "csv");
    command.command().addAll(List.of(args));
    return s3.reachedBy(command);
  }

  @Test
  void goesFromParquetToIcebergAndBack() throws IOException {
    String toParquet = "--to=parquet:s3://lake/once";
    String warehouse = "--warehouse=s3a://lake/house";
    Spate.run(sql("SELECT id FROM range(100)", toParquet)).succeeded();
    Spate.run(
            sql(
                "SELECT sum(id) AS total FROM t",
                "--table=t=s3a://lake/once",
                "--to=iceberg:d.x",
                warehouse))
        .succeeded();

    // This one has its keys from a profile, and its endpoint from the option.
    ProcessBuilder back =
        sql(
            "SELECT total FROM t",
            "--table=t=iceberg:d.x",
            warehouse,
            toParquet,
            "--overwrite",
            "--s3-endpoint",
            s3.endpoint);
    Path profiles =
        Files.write(
            home.resolve("credentials"),
            List.of(
                "[work]",
                "aws_access_key_id=" + S3Server.KEY,
                "aws_secret_access_key=" + S3Server.SECRET));
    back.environment().keySet().removeIf(name -> name.startsWith("AWS_"));
    back.environment()
        .putAll(Map.of("AWS_SHARED_CREDENTIALS_FILE", profiles.toString(), "AWS_PROFILE", "work"));
    Spate.run(back).succeeded();

    assertThat(Spate.run(sql("SELECT * FROM parquet.`s3a://lake/once`")).succeeded().lines())
        .containsExactly("total", "4950");
    assertThat(s3.keys("once/part-")).hasSize(1);
  }

  @Test
  void refusesASecondWriterUntilTheFirstStallsAndThenStopsTheFirst(@TempDir Path checkpoint)
      throws Exception {
    try (Broker broker = Broker.builder().start()) {
      Template ids = Template.parse("streams: {t: {value: {id: '${index}'}}}");
      ids.run().count(5).into(new KafkaSink(broker.connection(), ids.topics()));
      String to = "--to=parquet:s3a://lake/held";
      ProcessBuilder second =
          sql("SELECT 7 AS id", to, "--overwrite", "-b" + broker.address(), S3Server.SHORT_LEASE);

      try (Spate first =
          Spate.start(
              sql(
                  "SELECT id FROM t",
                  "-b" + broker.address(),
                  to,
                  "--follow",
                  "--trigger=1ms",
                  "--checkpoint=" + checkpoint,
                  S3Server.SHORT_LEASE))) {
        await()
            .atMost(Duration.ofMinutes(4))
            .until(() -> Files.exists(checkpoint.resolve("commits/0")));
        Spate.Result refused = Spate.run(second);
        assertThat(refused.err()).contains("s3a://lake/held is in use by another run");
        assertThat(refused.exit()).isEqualTo(2);

        signal(first, "STOP");
        Spate.run(second).succeeded();
        List<String> replaced = s3.keys("held/");
        signal(first, "CONT");
        ids.run().skip(5).count(5).into(new KafkaSink(broker.connection(), ids.topics()));
        Spate.Result overtaken = first.finish();
        assertThat(overtaken.err()).contains("error: lost the lock on s3a://lake/held");
        assertThat(overtaken.exit()).isEqualTo(1);
        assertThat(s3.keys("held/")).isEqualTo(replaced).hasSize(2);
      }
    }
  }

  @Test
  void refusesAStoreThatIgnoresConditionsUnlessToldTo(@TempDir Path other) throws IOException {
    try (S3Server old = S3Server.withoutConditions(other)) {
      ProcessBuilder command = old.reachedBy(sql("SELECT 1 AS id", "--to=parquet:s3a://lake/x"));
      String said = Spate.run(command).err().strip();
      assertThat(said).startsWith("error:").contains("ignores conditional writes");
      assertThat(old.keys("x/")).isEmpty();

      command.command().addAll(List.of(said.substring(said.indexOf("--conf")).split(" ", -1)));
      Spate.run(command).succeeded();
      assertThat(old.keys("x/part-")).hasSize(1);
    }
  }

  private static void signal(Spate spate, String name) {
    Spate.run(new ProcessBuilder("bash", "-c", "kill -" + name + " " + spate.pid())).succeeded();
  }

  @Test
  void saysThatCredentialsAreMissingAndAsksNoMetadataService() throws IOException {
    AtomicInteger asked = new AtomicInteger();
    HttpServer metadata =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    metadata.createContext(
        "/",
        exchange -> {
          asked.incrementAndGet();
          exchange.sendResponseHeaders(404, -1);
        });
    metadata.start();
    try {
      ProcessBuilder command = sql("SELECT 1", "--to", "parquet:s3a://lake/none");
      command.environment().keySet().removeIf(name -> name.contains("ACCESS_KEY"));
      command
          .environment()
          .put(
              "AWS_EC2_METADATA_SERVICE_ENDPOINT",
              "http://127.0.0.1:" + metadata.getAddress().getPort());
      Spate.Result result = Spate.run(command);

      assertThat(result.err()).startsWith("error: no AWS credentials for bucket 'lake'");
      assertThat(result.exit()).isEqualTo(2);
      assertThat(asked).hasValue(0);
    } finally {
      metadata.stop(0);
    }
  }

  @Test
  void namesAWrongSecretAndAMissingBucket() {
    ProcessBuilder wrong = sql("SELECT 1", "--to", "parquet:s3a://lake/x");
    wrong.environment().put("AWS_SECRET_ACCESS_KEY", "hunter2");
    assertThat(Spate.run(wrong).err())
        .contains("denies access")
        .doesNotContain("hunter2")
        .hasLineCount(1);
    assertThat(Spate.run(sql("SELECT 1", "--to", "parquet:s3a://pond/x")).err())
        .contains("has no bucket 'pond'");
  }

  @Test
  void noSecretReachesTheCheckpointTheOutputTheLogOrTheUi() throws IOException {
    try (SecuredBroker broker = SecuredBroker.start()) {
      Template views = Template.example("views");
      views.run().count(100).into(new KafkaSink(broker.open(), views.topics()));
      Map<String, String> login = broker.settings(SecuredBroker.Login.SCRAM_SHA_512);
      ProcessBuilder command =
          sql(
              "SELECT content, count(*) AS n FROM netflix_view GROUP BY content",
              "--follow",
              "--ui",
              "--to=iceberg:d.x",
              "--warehouse=s3a://lake/quiet/house",
              "--checkpoint=s3a://lake/quiet/state",
              "--conf=spark.hadoop.fs.s3a.bucket.other.secret.key=" + S3Server.SECRET);
      login.forEach((key, value) -> command.command().addAll(List.of("-X", key + "=" + value)));
      command.environment().putAll(Map.of("AWS_SESSION_TOKEN", TOKEN, "SPATE_LOG", "debug"));

      StringBuilder seen = new StringBuilder();
      try (Spate spate = Spate.start(command)) {
        Matcher ui = Pattern.compile("UI is at (\\S+)").matcher(spate.awaitText("UI is at").err());
        assertThat(ui.find()).isTrue();
        await()
            .atMost(Duration.ofMinutes(4))
            .until(() -> !s3.keys("quiet/state/commits/0").isEmpty());
        for (String page :
            List.of(
                "environment/",
                "jobs/",
                "stages/",
                "SQL/",
                "SQL/execution/?id=0",
                "SQL/execution/?id=1",
                "StreamingQuery/")) {
          try (InputStream in = URI.create(ui.group(1) + "/" + page).toURL().openStream()) {
            seen.append(new String(in.readAllBytes(), ISO_8859_1));
          }
        }
        seen.append(spate.terminate().succeeded().err());
      }
      try (Stream<Path> files = Files.walk(s3.download("quiet/"))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          seen.append(Files.readString(file, ISO_8859_1));
        }
      }

      List<String> secrets = new ArrayList<>(broker.secrets());
      secrets.addAll(List.of(S3Server.KEY, S3Server.SECRET, TOKEN));
      assertThat(seen.toString().lines().filter(line -> secrets.stream().anyMatch(line::contains)))
          .isEmpty();
      assertThat(Stream.of("fs.s3a.secret.key", " DEBUG ", "spate.checkpoint-id", "\"outputId\""))
          .as("signs that the UI, the log, the table and the checkpoint were all read")
          .allMatch(sign -> seen.indexOf(sign) >= 0);
    }
  }
}
