package dev.spate.bench.query;

import dev.spate.bench.load.Feed;
import java.io.IOException;
import java.nio.file.Path;

/** Works out the right result from the template, with neither Kafka nor spate's decoder. */
public interface Truth {
  /** See {@link Query#answer}. */
  Answer answer(Query query, Feed feed, Outcome outcome, Path folder) throws IOException;
}
