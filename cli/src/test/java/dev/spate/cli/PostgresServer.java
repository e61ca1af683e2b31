package dev.spate.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Debian's PostgreSQL on loopback, with one user who must give a password. */
final class PostgresServer implements AutoCloseable {
  static final String USER = "spate";
  static final String PASSWORD = "s3cr3t-Xq7Lm";

  final String url;

  private final Path home;
  private final Spate process;

  /**
   * @param home an empty directory that is right in the system's temporary one
   */
  PostgresServer(Path home) throws IOException {
    this.home = home;
    int port = Spate.freePort();
    url = "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
    Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwxrwxrwx"));
    Files.writeString(home.resolve("password"), PASSWORD);
    Spate.run(tool("initdb", "-N", "-Ddata", "-U" + USER, "-Ascram-sha-256", "--pwfile=password"))
        .succeeded();
    process =
        Spate.start(tool("postgres", "-Ddata", "-h127.0.0.1", "-p" + port, "-k", ""))
            .awaitText("ready to accept connections");
  }

  private ProcessBuilder tool(String name, String... args) throws IOException {
    List<String> words = new ArrayList<>();
    if (System.getProperty("user.name").equals("root")) { // It refuses to run as root.
      words.addAll(List.of("setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups"));
    }
    try (Stream<Path> versions = Files.list(Path.of("/usr/lib/postgresql"))) {
      // A version may have only its client installed.
      Stream<Path> servers = versions.filter(each -> Files.exists(each.resolve("bin/initdb")));
      words.add(servers.max(Path::compareTo).orElseThrow().resolve("bin/" + name).toString());
    }
    words.addAll(List.of(args));
    ProcessBuilder command = new ProcessBuilder(words).directory(home.toFile());
    command.environment().put("LC_ALL", "C");
    return command;
  }

  @Override
  public void close() {
    try (process) {
      process.terminate();
    }
  }
}
