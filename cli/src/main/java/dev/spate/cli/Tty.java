package dev.spate.cli;

/**
 * Which outputs are terminals. Java 17 can tell only whether stdin and stdout both are, so the
 * launcher asks the shell.
 */
final class Tty {
  private Tty() {}

  static boolean stdout() {
    return System.getProperty("spate.terminals", "").contains("1");
  }

  static boolean stderr() {
    return System.getProperty("spate.terminals", "").contains("2");
  }
}
