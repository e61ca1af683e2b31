package dev.spate.cli;

import java.io.Console;

/** Whether a person is at the other end. */
final class Keyboard {
  private Keyboard() {}

  /** Whether stdin and stdout are both a terminal. */
  @SuppressWarnings("SystemConsoleNull")
  static boolean attached() {
    Console console = System.console();
    try {
      // Java 22 gives pipes a console too, and adds this method to tell them apart.
      return console != null && (boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException before22) {
      return true;
    }
  }
}
