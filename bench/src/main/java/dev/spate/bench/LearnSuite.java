package dev.spate.bench;

import dev.spate.bench.process.Processes;
import dev.spate.bench.results.Amounts;
import dev.spate.bench.results.Figure;
import dev.spate.generator.SpateException;
import dev.spate.generator.Template;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Whether {@code learn} streams its input: ten times the sample, in the same small heap. */
final class LearnSuite {
  private static final int HEAP_MEBIBYTES = 128;

  private LearnSuite() {}

  static List<Figure> run(Sitting sitting) throws IOException {
    int small = sitting.size().pick(300_000, 50_000, 200);
    int large = 10 * small;
    sitting.say("learning from " + Amounts.count(small) + " events and ten times as many");
    Path smallSample = Workloads.viewLines(sitting, small);
    Path largeSample = Workloads.viewLines(sitting, large);
    return List.of(
        Duel.of(
                sitting.size().pick(2, 1, 1),
                () -> learn(sitting, largeSample),
                () -> learn(sitting, smallSample))
            .figure(
                "learn.tenfold",
                "learn from " + Amounts.count(large) + " events in " + HEAP_MEBIBYTES + " MiB",
                Figure.Unit.MILLISECONDS,
                "from " + Amounts.count(small))
            .atMost(10));
  }

  private static double learn(Sitting sitting, Path sample) throws IOException {
    Path learned = sitting.file("learned.yaml");
    Processes processes = sitting.processes();
    ProcessBuilder command =
        processes.spate("learn", sample.toString()).redirectOutput(learned.toFile());
    double millis = processes.time(Processes.withHeap(HEAP_MEBIBYTES, command));
    List<String> fields = Template.load(learned).topics().get(0).columns();
    if (!fields.equals(Workloads.views().topics().get(0).columns())) {
      throw new SpateException("the learned template has the fields " + fields);
    }
    return millis;
  }
}
