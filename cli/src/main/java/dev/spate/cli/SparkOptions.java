package dev.spate.cli;

import dev.spate.analytics.SqlSettings;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how Spark runs. */
final class SparkOptions implements Serializable {
  private static final long serialVersionUID = 1L;

  @Option(
      names = "--master",
      paramLabel = "URL",
      description = "A Spark cluster to run on, as in spark://HOST:7077 (default: this machine).")
  private @Nullable String master;

  @Option(names = "--conf", paramLabel = "KEY=VALUE", description = "A Spark setting.")
  private List<String> conf = new ArrayList<>();

  boolean given() {
    return master != null || !conf.isEmpty();
  }

  SqlSettings applyTo(SqlSettings settings) {
    if (master != null) {
      settings.conf("spark.master", master);
    }
    SqlOptions.pairs(conf, "--conf takes KEY=VALUE", settings::conf);
    return settings;
  }
}
