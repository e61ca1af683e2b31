package dev.spate.analytics.sink;

import static dev.spate.analytics.TestCluster.SQL;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spate.analytics.FollowOptions;
import dev.spate.analytics.FollowedQuery;
import dev.spate.analytics.SqlSession;
import dev.spate.analytics.TestCluster;
import dev.spate.generator.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Short ways to run a query into an output, and to see what came of it. */
final class Runs {
  private Runs() {}

  /** A new topic with one record <code>{"id": N}</code> for each number. */
  static String topicOf(int... ids) {
    return TestCluster.topic(records(ids));
  }

  static void add(String topic, int... ids) {
    TestCluster.send(topic, records(ids));
  }

  private static String[] records(int... ids) {
    return Arrays.stream(ids).mapToObj(id -> "{\"id\":" + id + "}").toArray(String[]::new);
  }

  static Output parquet(Path directory) {
    return Output.to("parquet:" + directory);
  }

  static void once(String sql, Output output) {
    once(SQL, sql, output);
  }

  static void once(SqlSession session, String sql, Output output) {
    session.run(sql, output.open(session));
  }

  /** As {@code --checkpoint} without {@code --follow}. */
  static void resume(String sql, Output output, Path checkpoint) {
    resume(SQL, sql, output, checkpoint);
  }

  static void resume(SqlSession session, String sql, Output output, Path checkpoint) {
    start(session, sql, output, checkpoint, new FollowOptions().untilCaughtUp()).await();
  }

  static FollowedQuery start(
      SqlSession session, String sql, Output output, Path checkpoint, FollowOptions follow) {
    return session.follow(sql, output.resume(session, checkpoint.toString(), follow), follow);
  }

  /** Leaves a checkpoint as a kill does that comes between the output's commit and Spark's. */
  static void forgetCommit(Path checkpoint, int batch) throws IOException {
    Files.delete(checkpoint.resolve("commits/" + batch));
  }

  static void refused(ThrowingCallable run, String... reasons) {
    assertThatThrownBy(run).isInstanceOf(BadInputException.class).hasMessageContainingAll(reasons);
  }

  /** The values of an expression, in order, over every Parquet file that DuckDB finds beneath. */
  static List<String> globbed(String expression, Path directory) throws SQLException {
    String sql = "SELECT " + expression + " FROM '" + directory + "/**/*.parquet' ORDER BY 1";
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        ResultSet rows = duck.createStatement().executeQuery(sql)) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(1));
      }
      return values;
    }
  }

  static List<String> readBack(String location, String sql) {
    try (SqlSession session = TestCluster.settings().table("t", location).open()) {
      return TestCluster.rows(session, sql);
    }
  }

  /** Every file beneath, with a digest of its bytes. */
  static Map<Path, Integer> files(Path directory) throws IOException {
    Map<Path, Integer> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(directory)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        files.put(file, Arrays.hashCode(Files.readAllBytes(file)));
      }
    }
    return files;
  }

  static void copy(Path directory, Path to) throws IOException {
    try (Stream<Path> all = Files.walk(directory)) {
      for (Path file : all.toList()) {
        Files.copy(file, to.resolve(directory.relativize(file)));
      }
    }
  }
}
