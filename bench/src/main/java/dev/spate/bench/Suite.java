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
  GATEWAY,
  SCALE,
  PROMPT,
  SCORE;

  /** Those that run when none is named: all but the ones that need a model or PySpark. */
  public static List<Suite> usual() {
    return Arrays.stream(values())
        .filter(suite -> suite != SCALE && suite != PROMPT && suite != SCORE)
        .toList();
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
      case GATEWAY -> GatewaySuite.run(sitting);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
