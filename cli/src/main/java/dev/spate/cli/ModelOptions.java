package dev.spate.cli;

import dev.spate.llm.ModelSettings;
import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that may ask a model. */
@HelpGroup("Model")
final class ModelOptions implements Serializable {
  private static final long serialVersionUID = 1L;

  @Option(
      names = "--model",
      paramLabel = "NAME",
      description = "The model at OPENAI_BASE_URL or OpenAI (default: SPATE_MODEL).")
  private @Nullable String name;

  @Option(
      names = "--max-calls",
      paramLabel = "N",
      converter = CountConverter.class,
      description =
          "Stop after this many calls to the model (default: "
              + ModelSettings.DEFAULT_MAX_CALLS
              + ").")
  private long maxCalls = ModelSettings.DEFAULT_MAX_CALLS;

  @Option(
      names = "--max-tokens",
      paramLabel = "N",
      converter = CountConverter.class,
      description =
          "Stop before spending more tokens (default: " + ModelSettings.DEFAULT_MAX_TOKENS + ").")
  private long maxTokens = ModelSettings.DEFAULT_MAX_TOKENS;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description =
          "For one call to the model (default: " + ModelSettings.DEFAULT_TIMEOUT_MINUTES + "m).")
  private @Nullable Duration timeout;

  @Option(names = "--fresh", description = "Ask the model even if its answer is in the cache.")
  private boolean fresh;

  ModelSettings settings() {
    ModelSettings settings = ModelSettings.from(System.getenv()).budget(maxCalls, maxTokens);
    if (name != null) {
      settings.model(name);
    }
    if (fresh) {
      settings.fresh();
    }
    return timeout == null ? settings : settings.timeout(timeout);
  }
}
