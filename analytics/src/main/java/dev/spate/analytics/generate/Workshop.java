package dev.spate.analytics.generate;

import dev.spate.generator.Parcel;
import dev.spate.generator.Template;
import dev.spate.generator.plan.Emitter;
import dev.spate.generator.run.Share;
import dev.spate.generator.slice.Mark;
import dev.spate.generator.slice.Slice;
import dev.spate.generator.slice.Timeline;
import java.io.File;
import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.SparkFiles;
import org.apache.spark.TaskContext;
import org.apache.spark.util.Utils;

/**
 * A template as an executor holds it between tasks: compiled once, so that the JIT's work on it
 * lasts, and with each lane of a flow where the last task left it.
 */
final class Workshop {
  private static final int KEPT = 8;
  private static final Map<String, Workshop> BY_DIGEST = new LinkedHashMap<>(KEPT, 0.75f, true);

  private record Compiled(Timeline selection, UnaryOperator<Emitter> emitters) {}

  private record Lane(Layout layout, int place, int lane, int lanes) {
    Lane(Layout layout, Slice slice) {
      this(layout, slice.place(), slice.lane(), slice.lanes());
    }
  }

  private record Parked(Mark at, Share share) {}

  private final Template template;
  private final Map<Layout, Compiled> compiled = new ConcurrentHashMap<>();
  private final Map<Lane, SoftReference<Parked>> parked = new ConcurrentHashMap<>();

  private Workshop(Template template) {
    this.template = template;
  }

  static synchronized Workshop of(String digest, Supplier<Parcel> parcel) {
    Workshop workshop = BY_DIGEST.get(digest);
    if (workshop == null) {
      // Spark deletes the directory when the process ends.
      File files = Utils.createTempDir(SparkFiles.getRootDirectory(), "template");
      workshop = new Workshop(parcel.get().open(files.toPath()));
      BY_DIGEST.put(digest, workshop);
      if (BY_DIGEST.size() > KEPT) {
        BY_DIGEST.remove(BY_DIGEST.keySet().iterator().next());
      }
    }
    return workshop;
  }

  Template template() {
    return template;
  }

  /** A share at the start of the slice. */
  Share take(Layout layout, Slice slice) {
    Compiled code = code(layout);
    SoftReference<Parked> left = parked.remove(new Lane(layout, slice));
    Parked last = left == null ? null : left.get();
    Share share =
        last == null || slice.from().isBefore(last.at())
            ? code.selection().open(slice, code.emitters())
            : last.share();
    TaskContext task = TaskContext.get();
    while (share.isBefore(slice.from())) {
      task.killTaskIfInterrupted();
      share.skip();
    }
    return share;
  }

  /** Keeps a flow's open instances, or each round and micro-batch would replay all before it. */
  void finish(Layout layout, Slice slice, Share share) {
    if (code(layout).selection().replays(slice)) {
      parked.put(new Lane(layout, slice), new SoftReference<>(new Parked(slice.until(), share)));
    }
  }

  private Compiled code(Layout layout) {
    return compiled.computeIfAbsent(
        layout,
        same -> {
          Timeline selection = layout.select(template.timeline());
          return new Compiled(selection, layout.compile(selection));
        });
  }
}
