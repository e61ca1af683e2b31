package dev.spate.bench;

import dev.spate.bench.process.Processes;
import dev.spate.bench.results.Figure;
import dev.spate.generator.SpateException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** What one JMH benchmark scored in each iteration, in a JVM of its own. */
record Jmh(List<Double> perSecond, List<Double> bytesPerEvent) {
  static Jmh run(Sitting sitting, Class<?> benchmarks, String method) {
    sitting.say("JMH: " + benchmarks.getSimpleName() + "." + method);
    Size size = sitting.size();
    Options options =
        new OptionsBuilder()
            .include(Pattern.quote(benchmarks.getName() + "." + method) + "$")
            .forks(1)
            .jvmArgsAppend(Processes.NO_LOGGING)
            .warmupIterations(size.pick(4, 3, 0))
            .warmupTime(TimeValue.milliseconds(size.pick(1000, 800, 1)))
            .measurementIterations(size.pick(5, 3, 1))
            .measurementTime(TimeValue.milliseconds(size.pick(800, 400, 20)))
            .addProfiler(GCProfiler.class)
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT)
            .build();
    Jmh scores = new Jmh(new ArrayList<>(), new ArrayList<>());
    try {
      for (BenchmarkResult fork : new Runner(options).runSingle().getBenchmarkResults()) {
        for (IterationResult iteration : fork.getIterationResults()) {
          scores.perSecond.add(iteration.getPrimaryResult().getScore());
          Result<?> allocation = iteration.getSecondaryResults().get("gc.alloc.rate.norm");
          scores.bytesPerEvent.add(Objects.requireNonNull(allocation).getScore());
        }
      }
    } catch (RunnerException e) {
      Throwable cause = e.getCause();
      String detail = cause == null ? "" : " " + List.of(cause.getSuppressed());
      throw new SpateException("JMH could not run " + method + ": " + e.getMessage() + detail, e);
    }
    return scores;
  }

  Figure rate(String id, String title, String name, Jmh baseline) {
    return Figure.of(id, title, Figure.Unit.EVENTS_PER_SECOND, perSecond)
        .against(name, baseline.perSecond);
  }

  Figure allocation(String id, String title, String name, Jmh baseline) {
    return Figure.of(id, title, Figure.Unit.BYTES, bytesPerEvent)
        .against(name, baseline.bytesPerEvent);
  }
}
