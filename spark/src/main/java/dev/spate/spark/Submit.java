package dev.spate.spark;

import dev.spate.cli.Main;

/** The commands that run on Spark. The jar lacks the libraries of the others. */
public final class Submit {
  private Submit() {}

  public static void main(String[] args) {
    if (args.length == 0 || !args[0].matches("generate|sql")) {
      System.err.println(
          "error: this jar runs generate and sql, as in: spark-submit spate-spark.jar sql --help");
      System.exit(2);
    }
    Main.main(args);
  }
}
