package dev.spate.service.http;

import static java.util.Objects.requireNonNullElse;

import com.google.auto.service.AutoService;
import dev.spate.generator.BadInputException;
import dev.spate.generator.Sink;
import dev.spate.generator.Topic;
import dev.spate.service.sink.HttpOptions;
import dev.spate.service.sink.SinkProvider;
import dev.spate.service.sink.SinkRequest;
import java.util.List;

/** A URL that takes a POST for each event, or for each batch of lines. */
@AutoService(SinkProvider.class)
public final class HttpSinkProvider extends SinkProvider implements SinkProvider.Local {
  private static final long DEFAULT_CONCURRENCY = 16;
  private static final int MAX_CONCURRENCY = 1000;

  public HttpSinkProvider() {
    super(List.of("http://HOST/PATH", "https://HOST/PATH"), Option.HTTP);
  }

  @Override
  public Sink open(SinkRequest to, List<Topic> topics) {
    HttpOptions options = to.http();
    long concurrency = requireNonNullElse(options.concurrency(), DEFAULT_CONCURRENCY);
    if (concurrency < 1 || concurrency > MAX_CONCURRENCY) {
      throw new BadInputException(
          "--concurrency must be from 1 to " + MAX_CONCURRENCY + ", but is " + concurrency);
    } else if (options.batch() != null && options.batch() < 1) {
      throw new BadInputException("--batch must be 1 or more, but is " + options.batch());
    } else if (to.overwrite()) {
      throw new BadInputException(
          "--overwrite is for files and tables, but the events go to " + to.describe());
    }
    for (Topic topic : topics) {
      if (!Topic.isValidName(topic.name())) { // A prompt can name "..", which would climb the path.
        throw new BadInputException("'" + topic.name() + "' cannot be a topic's name");
      }
    }
    Endpoint endpoint = new Endpoint(to.address(), options.headers());
    return new HttpSink(endpoint, options.batch(), (int) concurrency, Patience.USUAL);
  }
}
