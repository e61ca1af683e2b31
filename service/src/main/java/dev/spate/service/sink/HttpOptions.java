package dev.spate.service.sink;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How events are posted to a URL. What the user did not give is null.
 *
 * @param headers each as {@code NAME: VALUE}
 * @param batch the most events in one request
 * @param concurrency the most requests under way at once
 */
public record HttpOptions(List<String> headers, @Nullable Long batch, @Nullable Long concurrency) {
  public static final HttpOptions NONE = new HttpOptions(List.of(), null, null);

  public HttpOptions {
    headers = List.copyOf(headers);
  }
}
