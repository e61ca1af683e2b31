package dev.spate.bench.database;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.reverseOrder;

import dev.spate.generator.SpateException;
import dev.spate.jdbc.Database;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * Debian's PostgreSQL on loopback, in a temporary folder, for benchmarks and tests. It has one
 * user, who must give a password, and its log can be decoded.
 */
public final class PostgresServer implements AutoCloseable {
  public static final String USER = "spate";

  private static final Path VERSIONS = Path.of("/usr/lib/postgresql");
  private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

  private final String password = UUID.randomUUID().toString();
  private final AtomicInteger databases = new AtomicInteger();
  private final Thread onExit = new Thread(this::stop);
  private final Path programs;
  private final Path home;
  private final int port;

  /** Starts a server, with settings such as {@code fsync=off}. */
  public PostgresServer(String... settings) {
    programs =
        programs().orElseThrow(() -> new SpateException("this needs Debian's package postgresql"));
    try {
      home = Files.createTempDirectory("spate-postgres");
      Files.writeString(home.resolve("password"), password);
      if (IS_ROOT) {
        Files.setOwner(
            home,
            home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"));
      }
      run("initdb", "-N", "-Ddata", "-EUTF8", "-U" + USER, "-Ascram-sha-256", "--pwfile=password");
      try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        port = free.getLocalPort();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    StringBuilder options = new StringBuilder("-h 127.0.0.1 -k '' -c wal_level=logical -p " + port);
    Stream.of(settings).forEach(setting -> options.append(" -c ").append(setting));
    Runtime.getRuntime().addShutdownHook(onExit);
    run("pg_ctl", "start", "-Ddata", "-llog", "-o", options.toString());
  }

  /** The folder of the newest server's programs, psql among them, if one is installed. */
  public static Optional<Path> programs() {
    try (Stream<Path> versions = Files.list(VERSIONS)) {
      return versions
          .filter(version -> Files.exists(version.resolve("bin/initdb")))
          .max(comparingDouble(version -> Double.parseDouble(version.getFileName().toString())))
          .map(version -> version.resolve("bin"));
    } catch (IOException notInstalled) {
      return Optional.empty();
    }
  }

  public int port() {
    return port;
  }

  public String password() {
    return password;
  }

  /** The address of a database, with the password in it. */
  public String address(String database) {
    return "postgres://" + USER + ":" + password + "@127.0.0.1:" + port + "/" + database;
  }

  /** Makes a new database, runs any statements in it, and gives its {@link #address}. */
  public String createDatabase(String... statements) {
    String name = "db" + databases.incrementAndGet();
    query(address("postgres"), "CREATE DATABASE " + name);
    Stream.of(statements).forEach(sql -> query(address(name), sql));
    return address(name);
  }

  /** Runs a statement on a connection of its own. Gives any rows, with | between their cells. */
  public static List<String> query(String address, String sql) {
    Database database = Database.at(address);
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement()) {
      List<String> rows = new ArrayList<>();
      for (ResultSet row = statement.execute(sql) ? statement.getResultSet() : null;
          row != null && row.next(); ) {
        StringJoiner cells = new StringJoiner("|");
        for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
          cells.add(row.getString(column));
        }
        rows.add(cells.toString());
      }
      return rows;
    } catch (SQLException e) {
      throw database.failure("run a statement", e);
    }
  }

  private void run(String program, String... arguments) {
    List<String> words = new ArrayList<>();
    if (IS_ROOT) { // PostgreSQL refuses to run as root.
      words.addAll(List.of("setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups"));
    }
    words.add(programs.resolve(program).toString());
    words.addAll(List.of(arguments));
    Path output = home.resolve("output");
    ProcessBuilder command = new ProcessBuilder(words).directory(home.toFile());
    command.redirectErrorStream(true).redirectOutput(output.toFile());
    command.environment().keySet().removeIf(name -> name.startsWith("PG"));
    command.environment().put("LC_ALL", "C");
    try {
      if (command.start().onExit().join().exitValue() != 0) {
        throw new SpateException(program + " failed in " + home + ": " + Files.readString(output));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void stop() {
    run("pg_ctl", "stop", "-Ddata", "-mimmediate");
    try (Stream<Path> files = Files.walk(home)) {
      for (Path file : files.sorted(reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Stops the server and deletes its data. */
  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException exiting) {
      return; // The hook is stopping it.
    }
    stop();
  }
}
