package dev.spate.generator;

import dev.spate.generator.plan.Definition;
import dev.spate.generator.plan.Plan;
import dev.spate.generator.run.Merger;
import dev.spate.generator.run.Walk;
import dev.spate.generator.schedule.Rate;
import dev.spate.generator.slice.Timeline;
import dev.spate.generator.text.Times;
import java.io.Serializable;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A compiled template. It is immutable, any thread may use it, and its events are a pure function
 * of its text and seed.
 *
 * <pre>{@code
 * Template views = Template.example("views");
 * views.events().limit(3).forEach(event -> System.out.println(event.value()));
 * }</pre>
 */
public final class Template {
  /**
   * How a template differs from its text.
   *
   * @param faster each rate is multiplied by this, and divided by {@code slower}
   */
  record Variation(@Nullable Instant start, BigInteger faster, BigInteger slower, List<String> only)
      implements Serializable {
    static final Variation NONE = new Variation(null, BigInteger.ONE, BigInteger.ONE, List.of());

    Rate scale(Rate rate) {
      return new Rate(rate.events().multiply(faster), rate.micros().multiply(slower));
    }
  }

  private final TemplateText text;
  private final Definition definition;
  private final Variation variation;
  private final Plan plan;
  private final Walk walk;

  Template(TemplateText text, Definition definition, Variation variation) {
    this(text, definition, variation, definition.compile(variation.start(), variation::scale));
  }

  private Template(TemplateText text, Definition definition, Variation variation, Plan plan) {
    this.text = text;
    this.definition = definition;
    this.variation = variation;
    this.plan = plan;
    walk = new Walk(plan, plan.selection(variation.only()), true);
  }

  /** Reads a template file. Its table files are found beside it. */
  public static Template load(Path file) {
    return loader().load(file);
  }

  /** Reads a template from text. Its table files are found from the working directory. */
  public static Template parse(String yaml) {
    return loader().parse(yaml);
  }

  /** Reads one of the bundled {@link Examples}. */
  public static Template example(String name) {
    return loader().example(name);
  }

  /** Begins to read a template with another seed, with overrides, or with functions of your own. */
  public static TemplateLoader loader() {
    return new TemplateLoader();
  }

  /** The topics that it writes to, in the order of the file. */
  public List<Topic> topics() {
    return walk.topics();
  }

  /** The table and schema files that it reads. */
  public List<Path> files() {
    return List.copyOf(definition.files().named().values());
  }

  /** Whether any of its records has a Kafka timestamp other than the time of sending. */
  public boolean setsTimestamps() {
    return timeline().emitters().stream().anyMatch(emitter -> emitter.timestamp() != null);
  }

  public Instant start() {
    return Times.instant(plan.startMicros());
  }

  /** The same template, beginning at another time. */
  public Template startingAt(Instant time) {
    return new Template(
        text,
        definition,
        new Variation(time, variation.faster(), variation.slower(), variation.only()));
  }

  /**
   * The same template with all its rates scaled by one factor, so that those of the streams and
   * flows that it sends add up to {@code total}, as in {@code "5000/s"}.
   */
  public Template atRate(String total) {
    Rate wanted = Rate.parse(total);
    Rate written =
        walk.origins().stream()
            .flatMap(origin -> origin.rate().stream())
            .reduce(Rate::plus)
            .orElseThrow(
                () ->
                    new BadInputException(
                        "there is no rate to scale: a flow with 'count' is paced by its own delays"));
    Rate factor = Rate.every(1).scaled(written, wanted);
    return new Template(
        text,
        definition,
        new Variation(variation.start(), factor.events(), factor.micros(), variation.only()));
  }

  /** The same template, sending only the named streams, flows, tables or topics. */
  public Template only(String... names) {
    return new Template(
        text,
        definition,
        new Variation(variation.start(), variation.faster(), variation.slower(), List.of(names)),
        plan);
  }

  /** Event {@code index} of all the streams and flows together, from 0 and before faults. */
  public Event event(long index) {
    try (Merger merger =
        new Walk(plan, plan.selection(variation.only()), false)
            .events(index < 0 ? 0 : index, 1, Merger.END, 1, false, () -> false)) {
      List<Event> found = new ArrayList<>();
      while (index >= 0 && merger.nextDue() != Merger.END) {
        merger.take(Merger.END, (batch, from, to) -> found.add(batch.event(from)));
      }
      if (found.isEmpty()) {
        throw new IndexOutOfBoundsException("the template has no event " + index);
      }
      return found.get(0);
    }
  }

  /** All its records, without end: table rows first, then events with their faults. */
  public Stream<Event> events() {
    return run().events();
  }

  /** Begins to describe a run over a range of its events. */
  public Run run() {
    return new Run(walk, plan.startMicros());
  }

  /** Its output as something to cut into slices, for a cluster. */
  public Timeline timeline() {
    return new Timeline(plan, plan.selection(variation.only()));
  }

  /** The template in a form that can be sent to another process. */
  public Parcel parcel() {
    if (!definition.functions().isEmpty()) {
      throw new BadInputException(
          "a template with functions of your own runs only in the process that has them");
    }
    return new Parcel(text, definition.files().named(), variation);
  }
}
