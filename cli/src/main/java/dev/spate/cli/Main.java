package dev.spate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.spate.generator.BadInputException;
import dev.spate.generator.SpateException;
import dev.spate.generator.TemplateException;
import dev.spate.generator.internal.sink.ByteOutput;
import dev.spate.generator.internal.sink.ClosedPipeException;
import dev.spate.generator.internal.text.Address;
import dev.spate.generator.internal.text.TerminalText;
import dev.spate.generator.internal.text.Times;
import dev.spate.service.UnmetFactsException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.ITypeConverter;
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
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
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

  private static final String OUT_OF_MEMORY =
      "error: out of memory; give Java more, as in JAVA_OPTS=-Xmx4g";

  private Main() {}

  private static List<Class<?>> commands() {
    return List.of(
        GenerateCommand.class,
        PreviewCommand.class,
        StudioCommand.class,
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
        DemoCommand.class,
        VerifyCommand.class,
        BenchCommand.class,
        McpCommand.class,
        CompletionCommand.class);
  }

  public static void main(String[] args) {
    // picocli would open every jar in search of Groovy, which takes a tenth of a second.
    System.setProperty("picocli.disable.closures", "true");
    String log = System.getenv("SPATE_LOG");
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", log == null ? "off" : log);
    if ("debug".equalsIgnoreCase(log) || "trace".equalsIgnoreCase(log)) {
      INDISCREET.forEach(name -> System.setProperty("org.slf4j.simpleLogger.log." + name, "info"));
    }
    Thread.setDefaultUncaughtExceptionHandler(Main::uncaught);
    try {
      int exitCode = commandLine(args).execute(args);
      stopHttpClients();
      System.exit(exitCode);
    } catch (OutOfMemoryError e) {
      System.err.println(OUT_OF_MEMORY);
      System.exit(CommandLine.ExitCode.SOFTWARE);
    }
  }

  /** Java would wait 0.3 s at exit for their threads, and Java 17 cannot close the clients. */
  private static void stopHttpClients() {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().endsWith("-SelectorManager")) {
        thread.interrupt();
      }
    }
  }

  /** A thread that dies for want of memory would leave the others waiting for it. */
  private static void uncaught(Thread thread, Throwable failure) {
    if (isOutOfMemory(failure)) {
      System.err.println(OUT_OF_MEMORY);
      // Spark's shutdown hook may wait for this very thread.
      Runtime.getRuntime().halt(CommandLine.ExitCode.SOFTWARE);
    }
    System.err.print("Exception in thread \"" + thread.getName() + "\" ");
    failure.printStackTrace(System.err);
  }

  private static boolean isOutOfMemory(@Nullable Throwable failure) {
    return failure != null
        && (failure instanceof OutOfMemoryError || isOutOfMemory(failure.getCause()));
  }

  static CommandLine commandLine(String... args) {
    CommandLine cli = new CommandLine(new Main());
    cli.getCommandSpec().version("spate " + Main.class.getPackage().getImplementationVersion());
    // Reading a command's options takes milliseconds, so only the one that is named is read.
    List<Class<?>> named =
        commands().stream()
            .filter(
                type -> args.length > 0 && type.getAnnotation(Command.class).name().equals(args[0]))
            .toList();
    (named.isEmpty() ? commands() : named).forEach(cli::addSubcommand);
    return HelpLayout.applyTo(cli)
        .setOut(QuietOnClosedPipe.writer(ByteOutput.stdout()))
        .setErr(new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true))
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .registerConverter(Duration.class, converter(Times::duration))
        .registerConverter(Path.class, converter(Address::localPath))
        .setExecutionStrategy(Main::execute)
        .setParameterExceptionHandler(Main::badUsage)
        .setExecutionExceptionHandler(Main::failed);
  }

  private static <T> ITypeConverter<T> converter(Function<String, T> parser) {
    return text -> {
      try {
        return parser.apply(text);
      } catch (BadInputException e) {
        throw new TypeConversionException(e.getMessage());
      }
    };
  }

  private static int execute(ParseResult parsed) {
    try {
      checkDecoded(parsed.originalArgs());
      for (CommandLine command : parsed.asCommandLineList()) {
        PathArguments.check(command.getParseResult());
        if (command.isUsageHelpRequested()) { // Help is in colour, and holds no data.
          command.setOut(QuietOnClosedPipe.writer(ByteOutput.unescapedStdout()));
        }
      }
      return new CommandLine.RunLast().execute(parsed);
    } catch (SpateException e) { // From those checks or from printing help, which no command runs.
      throw new ExecutionException(parsed.commandSpec().commandLine(), "", e);
    }
  }

  /** The launcher picks a UTF-8 locale, but a machine may have none, and spark-submit does not. */
  private static void checkDecoded(List<String> args) {
    if (!"UTF-8".equals(System.getProperty("sun.jnu.encoding"))
        && args.stream().anyMatch(arg -> arg.contains("\uFFFD"))) {
      throw new BadInputException(
          "an argument has characters that this locale cannot hold; set LC_ALL to a UTF-8 locale that 'locale -a' lists");
    }
  }

  private static int badUsage(ParameterException mistake, String[] args) {
    CommandLine command = mistake.getCommandLine();
    PrintWriter err = command.getErr();
    if (args.length == 0) {
      command.usage(err);
    } else {
      err.println("error: " + UsageMistakes.message(mistake, args));
      UnmatchedArgumentException.printSuggestions(mistake, err);
      err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    }
    return CommandLine.ExitCode.USAGE;
  }

  /** A template's mistakes have an {@code error:} each. */
  static String errorText(SpateException failure) {
    Stream<?> errors =
        failure instanceof TemplateException template
            ? template.mistakes().stream()
            : Stream.of(String.valueOf(failure.getMessage()));
    return errors
        .map(error -> "error: " + TerminalText.lines(error.toString()))
        .collect(joining("\n"));
  }

  private static int failed(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
    if (failure instanceof ClosedPipeException) {
      return CommandLine.ExitCode.OK;
    } else if (failure instanceof SpateException known) {
      command.getErr().println(errorText(known));
    } else if (isOutOfMemory(failure)) {
      command.getErr().println(OUT_OF_MEMORY);
    } else {
      throw failure; // A bug of ours, so the stack trace is wanted.
    }
    if (failure instanceof UnmetFactsException) {
      return PromptCommand.UNMET;
    }
    return failure instanceof BadInputException
        ? CommandLine.ExitCode.USAGE
        : CommandLine.ExitCode.SOFTWARE;
  }
}
