package dev.spate.cli;

import static java.util.Objects.requireNonNull;

import dev.spate.generator.BadInputException;
import dev.spate.generator.Template;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "demo",
    description = "Stream view events through a private Kafka into a live SQL table, and check it.")
final class DemoCommand implements Runnable {
  @Option(
      names = "--duration",
      paramLabel = "DURATION",
      description = "How long to stream (default: 30s).")
  private Duration duration = Duration.ofSeconds(30);

  @Option(names = "--rate", paramLabel = "N", description = "Events a second (default: 20000).")
  private String rate = "20000";

  @Spec private @Nullable CommandSpec spec;

  @Override
  public void run() {
    if (duration.isZero()) {
      throw new BadInputException("--duration must be above 0");
    }
    Demo demo =
        new Demo(
            Template.example("views").atRate(rate), requireNonNull(spec).commandLine().getErr());
    Interrupts.onSignal(demo::stop);
    demo.run(duration);
  }
}
