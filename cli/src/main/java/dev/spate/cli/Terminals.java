package dev.spate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spate.analytics.print.Format;
import dev.spate.analytics.print.Printer;
import dev.spate.analytics.print.ScreenSize;
import dev.spate.generator.internal.sink.ByteOutput;
import java.io.Console;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** The terminal that the process runs in. */
final class Terminals {
  private static @Nullable Terminal terminal;

  private Terminals() {}

  /** Java 17 can tell only whether stdin and stdout are both a terminal, so the launcher says. */
  static boolean onStdout() {
    return ByteOutput.stdoutIsTerminal() || interactive();
  }

  static boolean onStderr() {
    return System.getProperty("spate.terminals", "").contains("2");
  }

  /** Whether stdin and stdout are both a terminal. */
  @SuppressWarnings("SystemConsoleNull")
  static boolean interactive() {
    Console console = System.console();
    try {
      // Java 22 gives pipes a console too, and adds this method to tell them apart.
      return console != null && (boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException before22) {
      return true;
    }
  }

  static synchronized Terminal terminal() {
    if (terminal == null) {
      try {
        terminal =
            TerminalBuilder.builder().encoding(UTF_8).dumb(true).nativeSignals(false).build();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return terminal;
  }

  /** A printer on stdout, which redraws a live table in place if that is a terminal. */
  static Printer printer(Format format) {
    ByteOutput out = format == Format.TABLE ? ByteOutput.unescapedStdout() : ByteOutput.stdout();
    return new Printer(format, out.writer(), redraws() ? Terminals::screen : null);
  }

  /** Whether what is on stdout can be drawn over. */
  static boolean redraws() {
    return onStdout() && !"dumb".equals(System.getenv("TERM"));
  }

  static ScreenSize screen() {
    Size size = terminal().getSize();
    return size.getRows() > 0
        ? new ScreenSize(size.getColumns(), size.getRows())
        : new ScreenSize(80, 24);
  }
}
