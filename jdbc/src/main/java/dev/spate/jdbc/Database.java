package dev.spate.jdbc;

import dev.spate.generator.BadInputException;
import dev.spate.generator.SpateException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/**
 * A database that the user named, as {@code postgres://USER@HOST:PORT/DB#TABLE} or by a JDBC URL.
 * Neither {@link #toString} nor a failure's message holds its password.
 */
public final class Database {
  private static final Pattern SECRET =
      Pattern.compile("(?i)(?:password\\w*|pwd|secret|token)=([^&;)]+)|[:/]([^:/@]+)@");

  /** The start of a JDBC URL. Its host is left out where an @ shows that it may be a login. */
  private static final Pattern SHOWN =
      Pattern.compile("(?is)jdbc:\\w*(://[\\w.-]+(:\\d+)?(/[\\w.-]*)?(?!.*@))?");

  private static final Pattern COPY_COLUMN = Pattern.compile("COPY .*?, line \\d+, (column .*)");

  private final String url;
  private final Properties properties;
  private final String shown;
  private final @Nullable String table;

  Database(String url, Properties properties, String shown, @Nullable String table) {
    this.url = url;
    this.properties = properties;
    this.shown = shown;
    this.table = table;
  }

  /** Whether text is meant for {@link #at}. This loads no driver. */
  public static boolean isAddress(String text) {
    return text.matches("(?is)(postgres(ql)?|jdbc):.*");
  }

  /** Reads an address, and connects to nothing yet. */
  public static Database at(String address) {
    return at(address, System.getenv());
  }

  /** The same, with other variables than this process has. */
  public static Database at(String address, Map<String, String> environment) {
    if (address.matches("(?is)(postgres(ql)?:|jdbc:postgresql:).*")) {
      return PostgresAddress.parse(address, environment);
    }
    Matcher start = SHOWN.matcher(address);
    return new Database(
        address, new Properties(), start.lookingAt() ? start.group() : "jdbc", null);
  }

  public boolean isPostgres() {
    return url.startsWith("jdbc:postgresql:");
  }

  /** What follows the {@code #} of a PostgreSQL address, or null. */
  public @Nullable String table() {
    return table;
  }

  /** The same, for a command that needs one. */
  public String requireTable() {
    if (table == null) {
      throw new BadInputException(
          "name a table of PostgreSQL's, as in postgres://USER@HOST:PORT/DATABASE#TABLE");
    }
    return table;
  }

  /** A new connection that commits each statement. PostgreSQL's is in the time zone UTC. */
  public Connection connect() {
    try {
      if (!isPostgres()) {
        requireDriver();
        return DriverManager.getConnection(url, properties);
      }
      // DriverManager would open every jar in search of other drivers.
      Connection connection = new org.postgresql.Driver().connect(url, properties);
      try (Statement statement = connection.createStatement()) {
        statement.execute("SET TIME ZONE 'UTC'");
      }
      return connection;
    } catch (SQLException | IllegalArgumentException e) {
      // The cause is left off, since a driver may quote the URL.
      throw new SpateException("cannot connect to " + this + ": " + reason(e));
    }
  }

  private void requireDriver() {
    try {
      DriverManager.getDriver(url);
    } catch (SQLException none) {
      throw new BadInputException(
          "no JDBC driver takes " + this + "; name the driver's jar in SPATE_CLASSPATH");
    }
  }

  /** A failure for the user: what spate was doing, and the database's reason. */
  public SpateException failure(String doing, SQLException cause) {
    return new SpateException("cannot " + doing + " in " + this + ": " + reason(cause), cause);
  }

  /** The driver's message on one line. */
  public String reason(Exception failure) {
    // A batch's own message quotes the whole statement.
    Exception shownFailure =
        failure instanceof SQLException sql && sql.getNextException() != null
            ? sql.getNextException()
            : failure;
    String text = message(shownFailure).replace(url, shown);
    List<String> secrets =
        SECRET.matcher(url).results().map(at -> at.group(at.group(1) == null ? 2 : 1)).toList();
    for (String secret : secrets) {
      text = text.replace(secret, "[hidden]");
    }
    return text.replaceFirst("^\\(conn=\\d+\\) ", "").replaceAll("\\s*\\n\\s*", "; ");
  }

  /** PostgreSQL's is left without its place in a statement or a COPY that the user never sees. */
  private static String message(Exception failure) {
    ServerErrorMessage server =
        failure instanceof PSQLException e ? e.getServerErrorMessage() : null;
    if (server == null) {
      return String.valueOf(failure.getMessage());
    }
    Matcher column = COPY_COLUMN.matcher(String.valueOf(server.getWhere()));
    return server.getMessage()
        + (column.find() ? ", in " + column.group(1) : "")
        + (server.getDetail() == null ? "" : "; " + server.getDetail());
  }

  /** The address without its login, its parameters and its table. */
  @Override
  public String toString() {
    return shown;
  }
}
