package dev.spate.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** Another process, with its output in files. */
record Program(Process process, Path out, Path err) implements AutoCloseable {
  static Program start(ProcessBuilder builder, Path folder) throws IOException {
    Path out = Files.createTempFile(folder, "out", ".txt");
    Path err = Files.createTempFile(folder, "err", ".txt");
    return new Program(
        builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start(), out, err);
  }

  /** Waits for that exit code, and returns stdout. */
  String exits(int code) throws IOException, InterruptedException {
    try {
      assertThat(process.waitFor(6, TimeUnit.MINUTES)).as("it ends:%n%s", errors()).isTrue();
      assertThat(process.exitValue())
          .as("the exit code:%n%s%n%s", Files.readString(out), errors())
          .isEqualTo(code);
      return Files.readString(out);
    } finally {
      close();
    }
  }

  /** Stderr, without the chatter of a stock Spark. */
  String errors() throws IOException {
    return new String(Files.readAllBytes(err), UTF_8)
        .replaceAll("(?m)^(\\S+ \\S+ INFO |\t\\S+ = ).*\n", "");
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }
}
