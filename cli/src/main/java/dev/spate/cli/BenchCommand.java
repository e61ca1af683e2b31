package dev.spate.cli;

import dev.spate.bench.Bench;
import dev.spate.bench.Size;
import dev.spate.bench.Suite;
import dev.spate.generator.BadInputException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "bench", description = "Measure spate beside its baselines, checking every answer.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class BenchCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "SUITE",
      description =
          "generate, decode, startup, flows, learn, live, kafka, console, sql or gateway (default:"
              + " all of these); prompt and score, which need a model.")
  private List<String> names = new ArrayList<>();

  @Option(names = "--quick", description = "Use smaller sizes, and fewer runs of each.")
  private boolean quick;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where results.json goes (default: a new folder in .spate/bench).")
  private @Nullable Path out;

  @Option(names = "--overwrite", description = "Replace the results that are already in DIR.")
  private boolean overwrite;

  @Override
  public Integer call() {
    List<Suite> suites =
        names.isEmpty() ? Suite.usual() : names.stream().map(Suite::named).toList();
    if (out != null && Files.isRegularFile(out)) {
      throw new BadInputException("--out takes a folder, but " + out + " is a file");
    }
    Path results = folder().resolve("results.json");
    if (Files.exists(results) && !overwrite) {
      throw new BadInputException(results + " exists; choose another --out, or add --overwrite");
    }
    PrintWriter err = spec.commandLine().getErr();
    Bench bench = new Bench(suites, quick ? Size.QUICK : Size.FULL, Main.class);
    Interrupts interrupts = Interrupts.onSignal(bench::stop);
    try {
      bench.run(results, err::println);
    } finally {
      print(bench.table());
    }
    err.println((interrupts.received() ? "stopped; what had ended is in " : "wrote ") + results);
    return interrupts.exitCode();
  }

  private Path folder() {
    String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString().replace(":", "");
    return out != null ? out : Path.of(".spate", "bench", now);
  }

  private void print(String table) {
    PrintWriter stdout = spec.commandLine().getOut();
    stdout.print(table);
    if (quick && !table.isEmpty()) {
      stdout.println("\nThese are --quick sizes. The targets are stated for a full run.");
    }
    stdout.flush();
  }
}
