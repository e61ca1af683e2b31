package dev.spate.service;

import dev.spate.generator.BadInputException;
import dev.spate.generator.Topic;
import dev.spate.generator.internal.text.Address;
import dev.spate.jdbc.Database;
import dev.spate.jdbc.learn.SqlSchemaLearner;
import dev.spate.kafka.Connection;
import dev.spate.kafka.From;
import dev.spate.learn.FieldChoices;
import dev.spate.learn.Learn;
import dev.spate.learn.Learner;
import dev.spate.learn.LearnerInput;
import dev.spate.learn.draft.Draft;
import dev.spate.service.Job.Level;
import java.io.File;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes a template for events like those of a sample, a topic or a schema. */
public final class LearnService {
  /**
   * What to learn from. The names are those of {@code learn}'s options.
   *
   * @param source a path, {@code kafka:TOPIC}, or {@code -} for {@code input}
   * @param name the stream's, or null for that of the file or topic
   * @param kind one of {@link Learn#kinds}, or null to tell by the source
   * @param kafka null if the user named no Kafka setting
   * @param fields those of {@code --keep} and {@code --replace}
   * @param rows how many the tables of a SQL schema get together, or null for the default
   */
  public record Request(
      String source,
      InputStream input,
      @Nullable String name,
      @Nullable String kind,
      @Nullable From from,
      @Nullable Connection kafka,
      FieldChoices fields,
      @Nullable Long rows) {
    public Request {
      if (name != null && !Topic.isValidName(name)) {
        throw new BadInputException(
            "--name takes a topic's name, of letters, digits, '.', '_' and '-', not '%s'"
                .formatted(name));
      }
      boolean isTopic = Address.parse(source).isKafka();
      if (isTopic && kind != null) {
        throw new BadInputException("--as is for files; a topic is always a sample");
      }
      boolean isDatabase = Database.isAddress(source);
      if (!isDatabase && source.matches("(?is)(mysql|mariadb|sqlserver|sqlite)://.*")) {
        throw new BadInputException(
            "learn connects only to PostgreSQL; for another database, learn from a dump of its schema");
      }
      if (isDatabase && (kind != null || from != null || kafka != null)) {
        throw new BadInputException("--as, --from and the Kafka options are not for a database");
      }
      if (rows != null && (isTopic || rows < 1 || rows > 1_000_000_000)) {
        throw new BadInputException("--rows takes 1 to 1e9, and is for a database or a SQL schema");
      }
      if (!isTopic && (from != null || kafka != null)) {
        throw new BadInputException(
            "--from and the Kafka options are for a topic; to read one, write kafka:" + source);
      }
    }
  }

  private LearnService() {}

  /** Progress is in records read. */
  public static Draft run(Request request, Job job) {
    return run(request, file -> {}, job);
  }

  /** {@code fileCheck} is called, and may throw, before a file that a schema names is opened. */
  public static Draft run(Request request, Consumer<Path> fileCheck, Job job) {
    AtomicLong read = new AtomicLong();
    job.start(read::get, () -> {});
    Runnable onRecord =
        () -> {
          job.throwIfCancelled();
          read.incrementAndGet();
        };
    Address address = Address.parse(request.source());
    if (address.isKafka()) {
      return TopicSamples.learn(request, address.name(), onRecord, job.notices(Level.WARNING));
    }
    String name = Objects.requireNonNullElse(request.name(), nameOfFile(request.source()));
    LearnerInput input =
        new LearnerInput(request.source(), request.input(), onRecord).checkingFiles(fileCheck);
    Learner sql = new SqlSchemaLearner(request.rows(), job.notices(Level.WARNING));
    if (request.kind() == null
        ? sql.recognisesSource(input.source()) || sql.recognisesText(input.start())
        : request.kind().equals(sql.name())) {
      if (request.name() != null) {
        throw new BadInputException("--name is for one stream, and tables keep their own names");
      }
      return sql.learn(name, input, request.fields());
    }
    if (request.rows() != null) {
      throw new BadInputException("--rows is for a database or a SQL schema");
    }
    return Learn.from(name, input, request.kind(), request.fields());
  }

  /** The file's name without its endings, in the characters that a topic may have. */
  public static String nameOfFile(String source) {
    String stem =
        new File(source)
            .getName()
            .replaceFirst("(?i)\\.proto#.*|(\\.schema)?\\.[^.]*$", "")
            .replaceAll("[^a-zA-Z0-9._-]+", "_");
    return stem.matches(".*[a-zA-Z].*") && Topic.isValidName(stem) && !source.startsWith("/dev/")
        ? stem
        : "events";
  }
}
