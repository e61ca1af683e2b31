package dev.spate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The real entry point, or any other program, in a process of its own. */
final class Spate implements AutoCloseable {
  static final Path ROOT = Path.of(System.getProperty("spate.root"));
  private static final Duration PATIENCE = Duration.ofMinutes(6);

  record Result(int exit, String out, String err) {
    List<String> lines() {
      return out.lines().toList();
    }

    Result succeeded() {
      assertThat(exit).as("exit code; stderr was:%n%s", err).isZero();
      return this;
    }
  }

  private final Process process;
  private final Path out;
  private final Path err;

  private Spate(ProcessBuilder builder) throws IOException {
    out = Files.createTempFile("spate", ".out");
    err = Files.createTempFile("spate", ".err");
    process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
  }

  /** The command for {@code spate ARGS}, to which a test may add a directory or variables. */
  static ProcessBuilder command(List<String> jvmOptions, String... args) {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.add("@" + ROOT.resolve("scripts/spark.options"));
    words.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    words.addAll(jvmOptions);
    words.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    words.addAll(List.of(args));
    return new ProcessBuilder(words);
  }

  static Spate start(ProcessBuilder builder) {
    try {
      return new Spate(builder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Spate start(String... args) {
    return start(command(List.of(), args));
  }

  static Result run(ProcessBuilder builder) {
    try (Spate spate = start(builder)) {
      return spate.finish();
    }
  }

  static Result run(String... args) {
    return run(command(List.of(), args));
  }

  static int freePort() {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  long pid() {
    return process.pid();
  }

  OutputStream stdin() {
    return process.getOutputStream();
  }

  String out() {
    return read(out);
  }

  String err() {
    return read(err);
  }

  /** Waits until stdout or stderr holds {@code text}. */
  Spate awaitText(String text) {
    await().atMost(PATIENCE).until(() -> !process.isAlive() || (out() + err()).contains(text));
    assertThat(out() + err()).contains(text);
    return this;
  }

  /** Sends SIGTERM, and leaves stdin open. */
  void signal() {
    process.toHandle().destroy();
  }

  /** Sends SIGTERM and waits for the end. */
  Result terminate() {
    process.toHandle().destroy();
    return finish();
  }

  /** Closes stdin and waits for the end. */
  Result finish() {
    try {
      process.getOutputStream().close();
      assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
          .as("the process ends; stderr was:%n%s", err())
          .isTrue();
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
    return new Result(process.exitValue(), out(), err());
  }

  /** As {@code kill -9}. */
  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
    out.toFile().deleteOnExit();
    err.toFile().deleteOnExit();
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
