package dev.spate.service.sink;

import com.google.auto.service.AutoService;
import dev.spate.generator.BadInputException;
import dev.spate.generator.Sink;
import dev.spate.generator.Template;
import dev.spate.generator.Topic;
import dev.spate.jdbc.Database;
import dev.spate.jdbc.write.DatabaseSink;
import dev.spate.jdbc.write.OldRows;
import dev.spate.service.sink.SinkProvider.Option;
import java.nio.file.Path;
import java.util.List;

/** A table for each topic, in PostgreSQL or any database with a JDBC driver. */
@AutoService(SinkProvider.class)
public final class DatabaseSinkProvider extends SinkProvider implements SinkProvider.Local {
  public DatabaseSinkProvider() {
    super(List.of("postgres://HOST/DB", "postgresql://HOST/DB", "jdbc:URL"), Option.APPEND);
  }

  @Override
  protected String describe(String address) {
    return Database.at(address).toString();
  }

  @Override
  public boolean replacesFile(SinkRequest to, List<Topic> topics, List<Path> inputs) {
    return to.overwrite();
  }

  @Override
  public Sink open(SinkRequest to, List<Topic> topics) {
    return open(to, topics, OldRows.KEEP);
  }

  /** A learned template counts its ids from 1, and must not overwrite real rows with them. */
  @Override
  public Sink open(SinkRequest to, Template template) {
    return open(to, template.topics(), template.sendsOnlyTables() ? OldRows.PROTECT : OldRows.KEEP);
  }

  private static Sink open(SinkRequest to, List<Topic> topics, OldRows onAppend) {
    Database database = Database.at(to.address());
    if (database.table() != null) {
      throw new BadInputException(
          "generate writes a table for each topic, so leave out the # and what follows it; the template's 'topic' names a table");
    }
    OldRows oldRows = to.overwrite() ? OldRows.REMOVE : to.append() ? onAppend : OldRows.REFUSE;
    return new DatabaseSink(database, topics, oldRows);
  }
}
