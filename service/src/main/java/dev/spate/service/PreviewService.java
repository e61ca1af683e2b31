package dev.spate.service;

import dev.spate.generator.Event;
import dev.spate.generator.Template;
import dev.spate.generator.TemplateException;
import dev.spate.generator.TemplateLoader;
import dev.spate.generator.internal.preview.SourceOutline;
import dev.spate.generator.internal.preview.TopicSampler;
import dev.spate.llm.ModelSettings;
import dev.spate.llm.compiler.PromptFile;
import dev.spate.service.preview.FieldTally;
import dev.spate.service.preview.Preview;
import dev.spate.service.preview.RecordText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Shows what a template makes, from a sample of each topic. */
public final class PreviewService {
  private static final int RECORDS_SHOWN = 3;

  private PreviewService() {}

  /** The template to preview. A prompt is compiled if it has changed, and may have unmet facts. */
  public static TemplateFile compile(TemplateFile file, Supplier<ModelSettings> model, Job job) {
    try {
      return file.compiled(model, job);
    } catch (UnmetFactsException e) {
      job.notice(
          Job.Level.WARNING, "some facts are unmet; see them with: spate prompt " + file.name());
      return new TemplateFile(PromptFile.templateOf(Path.of(file.name())).toString());
    }
  }

  /** Throws a {@link TemplateException} with every mistake. */
  public static Preview run(TemplateFile compiled, TemplateLoader loader) {
    Template template = compiled.load(loader);
    List<Preview.Sample> topics = new ArrayList<>();
    TopicSampler.of(template).forEach((topic, events) -> topics.add(sample(topic, events)));
    return new Preview(template.start().toString(), SourceOutline.of(template), topics);
  }

  public static Preview run(TemplateFile compiled) {
    return run(compiled, Template.loader());
  }

  private static Preview.Sample sample(String topic, List<Event> events) {
    List<Preview.Field> fields = FieldTally.summarise(events);
    return new Preview.Sample(
        topic,
        events.size(),
        events.stream().filter(event -> event.value() == null).count(),
        events.stream().limit(RECORDS_SHOWN).map(RecordText::of).toList(),
        fields.stream().limit(FieldTally.MAX_FIELDS).toList(),
        Math.max(0, fields.size() - FieldTally.MAX_FIELDS));
  }
}
