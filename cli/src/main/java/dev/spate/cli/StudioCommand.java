package dev.spate.cli;

import dev.spate.studio.StudioApi;
import dev.spate.studio.StudioCluster;
import dev.spate.studio.StudioServer;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "studio",
    description = {
      "Design, run and query in a browser. Without -b it starts a private broker.",
      "Example: spate studio orders.yaml"
    })
@HelpGroup("Make data")
final class StudioCommand extends Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "A template, a prompt, a sample or a bundled example to open.")
  private @Nullable String file;

  @Option(
      names = "--port",
      paramLabel = "N",
      description =
          "On loopback; 0 takes a free one (default: "
              + StudioServer.USUAL_PORT
              + " if it is free).")
  private @Nullable Integer port;

  @Mixin private KafkaOptions kafka;
  @Mixin private ModelOptions model;

  @Override
  public Integer call() throws InterruptedException {
    CountDownLatch stop = new CountDownLatch(1);
    interrupts.onSignal(stop::countDown);
    ModelOptions asked = model; // The workers get a copy of this, and not of the command.
    try (StudioCluster cluster =
            new StudioCluster(kafka.connection(), !kafka.namesCluster(), kafka.shown());
        StudioApi api = new StudioApi(kafka.workspace(), file, cluster, asked::settings);
        StudioServer server = new StudioServer(api, port)) {
      out().println("ready " + server.address());
      err().println("Open that address in a browser. Ctrl-C ends.");
      stop.await();
    }
    return 0;
  }
}
