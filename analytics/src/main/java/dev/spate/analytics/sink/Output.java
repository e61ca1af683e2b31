package dev.spate.analytics.sink;

import dev.spate.analytics.Destination;
import dev.spate.analytics.FollowOptions;
import dev.spate.analytics.SqlSession;
import dev.spate.analytics.store.Folder;
import dev.spate.analytics.store.IcebergStore;
import dev.spate.analytics.store.ParquetStore;
import dev.spate.analytics.store.Warehouse;
import dev.spate.generator.BadInputException;
import java.time.Duration;
import java.util.function.BiFunction;

/**
 * Says where a result goes, and opens the {@link Destination} for one query.
 *
 * <pre>{@code
 * sql.run("SELECT * FROM views", Output.to("parquet:out").open(sql));
 *
 * FollowOptions follow = new FollowOptions();
 * sql.follow("SELECT * FROM views", Output.to("kafka:copy").resume(sql, "state", follow), follow);
 * }</pre>
 */
public final class Output {
  /** Each micro-batch makes files, so those that come as fast as they can would make millions. */
  private static final Duration FILE_TRIGGER = Duration.ofSeconds(5);

  /** From the session, and whether to overwrite. */
  private final BiFunction<SqlSession, Boolean, Target> target;

  private final boolean files;
  private final boolean overwrite;

  private Output(BiFunction<SqlSession, Boolean, Target> target, boolean files, boolean overwrite) {
    this.target = target;
    this.files = files;
    this.overwrite = overwrite;
  }

  /**
   * {@code kafka:TOPIC}, {@code parquet:PATH}, or {@code iceberg:TABLE} in the session's warehouse.
   * Contacts nothing.
   */
  public static Output to(String address) {
    String kind = address.substring(0, address.indexOf(':') + 1);
    String name = address.substring(kind.length());
    return switch (name.isBlank() ? "" : kind) {
      case "kafka:" ->
          new Output((session, unused) -> new TopicTarget(session, name), false, false);
      case "parquet:" ->
          files(
              (session, overwrite) ->
                  new StoreTarget(
                      session, new ParquetStore(Folder.at(name, session.spark())), overwrite));
      case "iceberg:" -> {
        Warehouse.parts(name);
        yield files(
            (session, overwrite) ->
                new StoreTarget(session, IcebergStore.of(name, session.spark()), overwrite));
      }
      default ->
          throw new BadInputException("--to takes kafka:TOPIC, parquet:PATH or iceberg:TABLE");
    };
  }

  private static Output files(BiFunction<SqlSession, Boolean, Target> target) {
    return new Output(target, true, false);
  }

  /** A destination that keeps nothing, such as a printer, so that it can have a checkpoint. */
  public static Output to(Destination stdout) {
    return new Output((session, unused) -> new PrintTarget(stdout), false, false);
  }

  /** A copy that may replace an earlier output of spate's, once it has something to put there. */
  public Output overwrite() {
    if (!files) {
      throw new BadInputException(
          "--overwrite is for --to parquet:PATH and iceberg:TABLE; a topic is only ever added to");
    }
    return new Output(target, true, true);
  }

  /** The time between micro-batches that suits this output. */
  public Duration trigger() {
    return files ? FILE_TRIGGER : Duration.ZERO;
  }

  /**
   * For a query without a checkpoint, one-off or followed. Refuses now what it can; changes
   * nothing.
   */
  public Destination open(SqlSession session) {
    Target opened = target.apply(session, overwrite);
    opened.requireWritable();
    return opened;
  }

  /**
   * For a followed query that begins, or goes on from, the checkpoint in a directory.
   *
   * @param follow is told of the checkpoint and of the schemas that it keeps
   */
  public Destination resume(SqlSession session, String checkpoint, FollowOptions follow) {
    Folder folder = Folder.at(checkpoint, session.spark());
    return new Resumable(session, folder, target.apply(session, overwrite), follow);
  }
}
