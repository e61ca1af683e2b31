package dev.spate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spate.generator.BadInputException;
import dev.spate.generator.SpateException;
import dev.spate.generator.text.Times;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point: picks the command, and turns its failures into exit codes. */
@Command(
    name = "spate",
    description = "Realistic events for Kafka, streaming SQL over them, and benchmarks of both.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    usageHelpAutoWidth = false,
    usageHelpWidth = 100)
public final class Main {
  /** Loggers whose debug level prints keys and tokens, in requests to S3 or in settings. */
  private static final List<String> INDISCREET =
      List.of(
          "software.amazon.awssdk",
          "org.apache.http",
          "org.apache.hadoop.fs.s3a",
          "org.apache.spark.sql.internal.SharedState");

  private Main() {}

  private static List<Class<?>> commands() {
    return List.of(
        DemoCommand.class,
        GenerateCommand.class,
        ExamplesCommand.class,
        FunctionsCommand.class,
        LearnCommand.class,
        PromptCommand.class,
        ImportCommand.class,
        BrokerCommand.class,
        TopicsCommand.class,
        ProduceCommand.class,
        ConsumeCommand.class,
        SqlCommand.class,
        AskCommand.class,
        CheckCommand.class,
        PlotCommand.class,
        GatewayCommand.class,
        BenchCommand.class,
        CompletionCommand.class);
  }

  public static void main(String[] args) {
    String log = System.getenv("SPATE_LOG");
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", log == null ? "off" : log);
    if ("debug".equalsIgnoreCase(log) || "trace".equalsIgnoreCase(log)) {
      INDISCREET.forEach(name -> System.setProperty("org.slf4j.simpleLogger.log." + name, "info"));
    }
    try {
      System.exit(commandLine(args).execute(args));
    } catch (OutOfMemoryError e) {
      System.err.println("error: out of memory; give Java more, as in JAVA_OPTS=-Xmx4g");
      System.exit(CommandLine.ExitCode.SOFTWARE);
    }
  }

  static CommandLine commandLine(String... args) {
    CommandLine cli = new CommandLine(new Main());
    // Reading a command's options takes milliseconds, so only the one that is named is read.
    List<Class<?>> named =
        commands().stream()
            .filter(
                type -> args.length > 0 && type.getAnnotation(Command.class).name().equals(args[0]))
            .toList();
    (named.isEmpty() ? commands() : named).forEach(cli::addSubcommand);
    return cli.setOut(new PrintWriter(new OutputStreamWriter(System.out, UTF_8), true))
        .setErr(new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true))
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .registerConverter(Duration.class, Main::duration)
        .setParameterExceptionHandler(Main::badUsage)
        .setExecutionExceptionHandler(Main::failed);
  }

  private static Duration duration(String text) {
    try {
      return Times.duration(text);
    } catch (BadInputException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }

  private static int badUsage(ParameterException mistake, String[] args) {
    CommandLine command = mistake.getCommandLine();
    PrintWriter err = command.getErr();
    if (args.length == 0) {
      command.usage(err);
    } else {
      // The arguments after a misspelt option are quoted, and one may be a registry's login.
      err.println(
          "error: "
              + String.valueOf(mistake.getMessage())
                  .replaceAll("(?<=://)\\S*(?=@)|(?<=user\\.info=)[^\\s']*", "[hidden]"));
      UnmatchedArgumentException.printSuggestions(mistake, err);
      err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    }
    return CommandLine.ExitCode.USAGE;
  }

  private static int failed(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
    if (!(failure instanceof SpateException)) {
      throw failure; // A bug of ours, so the stack trace is wanted.
    }
    command.getErr().println("error: " + failure.getMessage());
    return failure instanceof BadInputException
        ? CommandLine.ExitCode.USAGE
        : CommandLine.ExitCode.SOFTWARE;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"spate " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
