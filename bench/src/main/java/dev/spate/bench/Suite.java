package dev.spate.bench;

import dev.spate.bench.results.Figure;
import dev.spate.generator.BadInputException;
import dev.spate.generator.text.Names;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A group of figures that can be asked for by name. */
public enum Suite {
  GENERATE,
  DECODE,
  STARTUP,
  FLOWS,
  LEARN,
  LIVE,
  KAFKA,
  CONSOLE,
  SQL,
  SUSTAIN,
  RECOVER,
  DURABILITY,
  GROWTH,
  GATEWAY,
  SCALE,
  PROMPT,
  SCORE;

  /** Those that take the user's template, query and cluster. */
  private static final List<Suite> MAIN = List.of(GENERATE, DECODE, KAFKA, SQL, SUSTAIN, RECOVER);

  /** Those that run when none is named. */
  public static List<Suite> usual(BenchSettings settings) {
    if (settings.size() == Size.QUICK || !settings.isStandard()) {
      return MAIN.stream()
          .filter(suite -> suite != DECODE || DecodeSample.fits(settings.workload()))
          .toList();
    }
    return Arrays.stream(values())
        .filter(suite -> suite != SCALE && suite != PROMPT && suite != SCORE)
        .toList();
  }

  /** Refuses settings that it would pass over in silence. */
  void requireFit(BenchSettings settings) {
    if (this == SCALE && settings.python() == null) {
      throw new BadInputException("suite 'scale' needs --python, with pyspark 3.5 and faker");
    } else if (this == GROWTH && (!settings.hasViews() || settings.query() != null)) {
      throw new BadInputException(
          "suite 'growth' has its own events and query, and takes no --template, --set or --query");
    } else if (this != GROWTH && !MAIN.contains(this) && !settings.isStandard()) {
      throw new BadInputException(
          "suite '"
              + this
              + "' measures spate itself, and takes no --template, --set, --query, -b or --master");
    }
  }

  public static Suite named(String name) {
    for (Suite suite : values()) {
      if (suite.toString().equals(name)) {
        return suite;
      }
    }
    List<String> names = Arrays.stream(values()).map(Suite::toString).toList();
    throw new BadInputException("no suite '" + name + "'" + Names.hint(name, names));
  }

  List<Figure> run(Sitting sitting) throws IOException {
    return switch (this) {
      case GENERATE -> GenerateSuite.run(sitting);
      case DECODE -> DecodeSuite.run(sitting);
      case STARTUP -> StartupSuite.run(sitting);
      case FLOWS -> FlowsSuite.run(sitting);
      case LEARN -> LearnSuite.run(sitting);
      case LIVE -> LiveSuite.run(sitting);
      case KAFKA -> KafkaSuite.run(sitting);
      case CONSOLE -> ConsoleSuite.run(sitting);
      case PROMPT -> PromptSuite.run(sitting);
      case SCORE -> ScoreSuite.run(sitting);
      case SCALE -> ScaleSuite.run(sitting);
      case SQL -> SqlSuite.run(sitting);
      case SUSTAIN -> SustainSuite.run(sitting);
      case RECOVER -> RecoverSuite.run(sitting);
      case DURABILITY -> DurabilitySuite.run(sitting);
      case GROWTH -> GrowthSuite.run(sitting);
      case GATEWAY -> GatewaySuite.run(sitting);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
