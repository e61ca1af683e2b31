package dev.spate.cli;

import java.util.ArrayList;
import java.util.List;

/** Pipelines, in which {@code spate} is the real entry point and {@code $B} a broker's address. */
final class Shell {
  private Shell() {}

  static ProcessBuilder command(String address, String script) {
    List<String> words =
        new ArrayList<>(
            List.of(
                "bash",
                "-euo",
                "pipefail",
                "-c",
                "java=(\"$@\"); spate() { \"${java[@]}\" \"$@\"; }\n" + script,
                "bash"));
    words.addAll(Spate.command(List.of()).command());
    ProcessBuilder builder = new ProcessBuilder(words).directory(Spate.ROOT.toFile());
    builder.environment().put("B", address);
    return builder;
  }

  static Spate.Result run(String address, String script) {
    return Spate.run(command(address, script));
  }
}
