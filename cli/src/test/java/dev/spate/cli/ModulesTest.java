package dev.spate.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each module and heavy library is used only by the modules that the architecture allows. */
class ModulesTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.spate");

  @ParameterizedTest
  @CsvSource({
    "dev.spate.cli, cli",
    "dev.spate.bench, bench cli",
    "dev.spate.gateway, gateway bench cli",
    "dev.spate.llm, llm bench cli",
    "dev.spate.analytics, analytics gateway bench cli",
    "dev.spate.broker, broker bench cli",
    "dev.spate.kafka, kafka broker analytics gateway bench cli",
    "picocli, cli",
    "org.openjdk.jmh, bench",
    "net.datafaker, generator bench",
    "org.apache.avro, generator",
    "com.squareup.wire, generator",
    "dev.langchain4j, llm",
    "io.netty, gateway",
    "kafka, broker bench",
    "org.apache.kafka, kafka broker analytics gateway bench cli",
    "org.apache.spark, analytics bench cli",
  })
  void isUsedOnlyBy(String used, String users) {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            Stream.of(users.split(" "))
                .map(module -> "dev.spate." + module + "..")
                .toArray(String[]::new))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(used + "..")
        .check(CLASSES);
  }
}
