package dev.spate.bench;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.spate.analytics.json.RecordDecoder;
import dev.spate.analytics.json.TopicSchema;
import dev.spate.analytics.json.Usage;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The two columns of the average rating, from the bytes of view events. */
@State(Scope.Thread)
public class DecodeBenchmarks {
  private static final int ROWS = 4096;

  private final List<byte[]> values = new ArrayList<>();
  private final TopicSchema schema = TopicSchema.declared(Workloads.VIEW_COLUMNS);
  private final RecordDecoder decoder =
      new RecordDecoder(schema, Usage.of(schema, "content", "rating"), ZoneOffset.UTC, ROWS);
  private final JsonFactory jackson = new JsonFactory();
  private final String[] contents = new String[ROWS];
  private final long[] ratings = new long[ROWS];

  /** Also shows that both sides read the same. */
  @Setup
  public void load() throws IOException {
    MemorySink.forEach(
        Workloads.views(), ROWS, (key, value) -> values.add(Objects.requireNonNull(value)));
    spate();
    jackson();
    for (int row = 0; row < ROWS; row++) {
      if (!decoder.vector(0).getUTF8String(row).toString().equals(contents[row])
          || decoder.vector(1).getLong(row) != ratings[row]) {
        throw new IllegalStateException("the decoder and Jackson disagree on event " + row);
      }
    }
  }

  @Benchmark
  @OperationsPerInvocation(ROWS)
  public void spate() {
    decoder.reset();
    for (int row = 0; row < ROWS; row++) {
      byte[] value = values.get(row);
      decoder.decode(value, 0, value.length, row);
    }
  }

  /** Its streaming parser, which is its fastest way, skipping the other fields. */
  @Benchmark
  @OperationsPerInvocation(ROWS)
  public void jackson() throws IOException {
    for (int row = 0; row < ROWS; row++) {
      try (JsonParser parser = jackson.createParser(values.get(row))) {
        parser.nextToken();
        for (String field; (field = parser.nextFieldName()) != null; ) {
          parser.nextToken();
          switch (field) {
            case "content" -> contents[row] = parser.getText();
            case "rating" -> ratings[row] = parser.getLongValue();
            default -> parser.skipChildren();
          }
        }
      }
    }
  }
}
