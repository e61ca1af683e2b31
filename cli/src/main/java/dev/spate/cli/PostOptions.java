package dev.spate.cli;

import dev.spate.service.sink.HttpOptions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How {@code generate} posts events to a URL. */
@HelpGroup("HTTP")
final class PostOptions {
  @Option(
      names = "--header",
      paramLabel = "'K: V'",
      description = "A header for every request. @FILE reads one from each line of a file.")
  private List<String> headers = new ArrayList<>();

  @Option(
      names = "--batch",
      paramLabel = "N",
      converter = CountConverter.class,
      description = "Post up to N events in a request, one to a line.")
  private @Nullable Long batch;

  @Option(
      names = "--concurrency",
      paramLabel = "N",
      converter = CountConverter.class,
      description = "The most requests under way at once (default: 16).")
  private @Nullable Long concurrency;

  HttpOptions settings() {
    return new HttpOptions(headers, batch, concurrency);
  }
}
