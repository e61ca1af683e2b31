package dev.spate.bench;

import dev.spate.generator.Template;
import dev.spate.generator.text.Bytes;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Events as JSON bytes in memory. Ours go through a whole run, with its setting up. */
public class GenerateBenchmarks {
  private static final int VIEWS = 2_000_000;
  private static final int OTHERS = 200_000;

  /** Public for JMH, as are the other states. */
  @State(Scope.Thread)
  public static class Views {
    final Template template = Workloads.views();
  }

  @State(Scope.Thread)
  public static class People {
    final Template template = Workloads.person();
  }

  @State(Scope.Thread)
  public static class Shop {
    final Template template = Workloads.shop();
  }

  @State(Scope.Thread)
  public static class Baseline {
    final DatafakerEvents events = new DatafakerEvents();
  }

  @Benchmark
  @OperationsPerInvocation(VIEWS)
  public void views(Views views, Blackhole hole) {
    run(views.template, VIEWS, 1, hole);
  }

  @Benchmark
  @OperationsPerInvocation(VIEWS)
  public void viewsOnTwoThreads(Views views, Blackhole hole) {
    run(views.template, VIEWS, 2, hole);
  }

  @Benchmark
  @OperationsPerInvocation(OTHERS)
  public void people(People people, Blackhole hole) {
    run(people.template, OTHERS, 1, hole);
  }

  @Benchmark
  @OperationsPerInvocation(OTHERS)
  public void shop(Shop shop, Blackhole hole) {
    run(shop.template, OTHERS, 1, hole);
  }

  @Benchmark
  public void viewsByDatafaker(Baseline baseline, Blackhole hole) throws IOException {
    DatafakerEvents.View view = baseline.events.view();
    hole.consume(view.key());
    hole.consume(baseline.events.json(view));
  }

  @Benchmark
  public byte[] peopleByDatafaker(Baseline baseline) throws IOException {
    return baseline.events.json(baseline.events.person());
  }

  private static void run(Template template, int count, int threads, Blackhole hole) {
    Bytes lines = new Bytes();
    MemorySink sink =
        new MemorySink(
            (batch, from, to) -> {
              lines.size(0);
              batch.appendLines(from, to, lines);
              hole.consume(lines.array());
            });
    template.run().count(count).threads(threads).into(sink);
    if (sink.delivered() < count) {
      throw new IllegalStateException(sink.delivered() + " events were made, not " + count);
    }
  }
}
