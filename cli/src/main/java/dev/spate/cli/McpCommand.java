package dev.spate.cli;

import dev.spate.mcp.AssistantServer;
import dev.spate.mcp.AssistantTools;
import dev.spate.service.sandbox.Sandbox;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "mcp",
    description = "Serve an assistant over the Model Context Protocol, on stdin and stdout.")
@HelpGroup("Other commands")
final class McpCommand extends Subcommand {
  @Option(
      names = "--allow-writes",
      description = "Add the tools generate and verify, which write to Kafka and to new files.")
  private boolean allowWrites;

  @Mixin private KafkaOptions kafka;

  @Override
  public Integer call() {
    System.setOut(System.err); // Nothing but the protocol may reach stdout.
    try (Sandbox sandbox = new Sandbox(kafka.workspace())) {
      AssistantServer.serve(
          new AssistantTools(sandbox, kafka.connection()),
          allowWrites,
          System.in,
          new FileOutputStream(FileDescriptor.out));
    }
    return 0;
  }
}
