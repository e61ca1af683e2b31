package dev.spate.service;

import dev.spate.generator.BadInputException;
import dev.spate.llm.MessageText;
import dev.spate.llm.Model;
import dev.spate.llm.ModelSettings;
import dev.spate.service.Job.Level;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The model of one job. It is set up when first wanted, and closing tells the job what it cost. */
public final class ModelUse implements Supplier<Model>, AutoCloseable {
  private final Supplier<ModelSettings> settings;
  private final Job job;
  private @Nullable Model model;

  public ModelUse(Supplier<ModelSettings> settings, Job job) {
    this.settings = settings;
    this.job = job;
  }

  /** In place of the settings, where no model may be asked. */
  @SuppressWarnings("DoNotCallSuggester") // It is called only if a model is needed.
  public static ModelSettings none() {
    throw new BadInputException("the prompt is not compiled as it is now");
  }

  @Override
  public Model get() {
    if (model == null) {
      model = settings.get().notices(job.notices(Level.NOTE)).open();
    }
    return model;
  }

  @Override
  public void close() {
    if (model != null && model.usage().calls() + model.usage().cached() > 0) {
      job.notice(Level.INFO, MessageText.one(model.name()) + ": " + model.usage());
    }
  }
}
