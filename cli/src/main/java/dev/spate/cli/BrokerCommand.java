package dev.spate.cli;

import dev.spate.broker.Broker;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "broker", description = "Run Apache Kafka on this machine until Ctrl-C.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class BrokerCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The port for clients; 0 takes a free one (default: ${DEFAULT-VALUE}).")
  private int port = 9092;

  @Option(
      names = "--host",
      paramLabel = "HOST",
      description =
          "The interface to listen on. Whoever can reach it has full access (default:"
              + " ${DEFAULT-VALUE}).")
  private String host = "127.0.0.1";

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      description = "Where the data is kept (default: ${DEFAULT-VALUE}).")
  private Path directory = Path.of(".spate", "broker");

  @Override
  public Integer call() throws InterruptedException {
    CountDownLatch stop = new CountDownLatch(1);
    Interrupts.onSignal(stop::countDown);
    try (Broker broker = Broker.builder().host(host).port(port).directory(directory).start()) {
      spec.commandLine().getOut().println("ready " + broker.address());
      stop.await();
    }
    spec.commandLine().getErr().println("stopped; the data is in " + directory);
    return 0;
  }
}
