package dev.spate.cli;

import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaCall;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The layout that docs/architecture.md describes. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.spate");

  /** The packages of the libraries that users may call. The rest of those modules is internal. */
  private static final List<String> API =
      Stream.of(
              "generator",
              "learn",
              "learn.draft",
              "kafka",
              "kafka.registry",
              "broker",
              "analytics",
              "analytics.print",
              "analytics.sink",
              "gateway",
              "verify")
          .map(name -> "dev.spate." + name)
          .toList();

  @ParameterizedTest
  @CsvSource({
    "dev.spate.cli, cli",
    "dev.spate.studio, studio cli",
    "dev.spate.mcp, mcp cli",
    "dev.spate.service, service studio mcp cli",
    "dev.spate.bench, bench cli",
    "dev.spate.verify, verify bench service cli",
    "dev.spate.gateway, gateway bench cli",
    "dev.spate.llm, llm bench service cli",
    "dev.spate.analytics, analytics gateway verify bench service studio cli",
    "dev.spate.broker, broker bench service studio cli",
    "dev.spate.jdbc, jdbc analytics bench service cli",
    "dev.spate.learn, learn jdbc llm bench service cli",
    "dev.spate.kafka, kafka broker analytics gateway verify bench service studio mcp cli",
    "dev.spate.generator.internal.expression, generator learn",
    "dev.spate.generator.internal.value, generator",
    "dev.spate.generator.internal.plan, generator",
    "dev.spate.generator.internal.run, generator",
    "picocli, cli",
    "org.eclipse.jetty, studio",
    "io.modelcontextprotocol, mcp",
    "org.jline, analytics cli",
    "org.openjdk.jmh, bench",
    "net.datafaker, generator learn bench",
    "org.apache.avro, generator learn",
    "com.squareup.wire, generator",
    "dev.langchain4j, llm",
    "io.netty, gateway service",
    "kafka, broker bench",
    "org.apache.kafka, kafka broker analytics gateway verify bench service cli",
    "org.apache.spark, analytics verify bench service cli",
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

  @Test
  void packagesBelowAModulesRootHaveNoCycle() {
    slices().matching("dev.spate.(*).(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void aLibrarysClassIsApiOrInternal() {
    classes()
        .that()
        .resideInAnyPackage(API.stream().map(name -> name + "..").toArray(String[]::new))
        .and()
        .resideOutsideOfPackage("..internal..")
        .should()
        .resideInAnyPackage(API.toArray(String[]::new))
        .check(CLASSES);
  }

  @Test
  void theApiHandsOutNoInternalType() {
    List<JavaMember> api =
        CLASSES.stream()
            .filter(type -> API.contains(type.getPackageName()) && isVisible(type))
            .flatMap(type -> type.getAllMembers().stream())
            .filter(member -> isVisible(member.getModifiers()))
            .toList();

    assertThat(api).isNotEmpty();
    assertThat(api)
        .filteredOn(
            member ->
                member.getAllInvolvedRawTypes().stream()
                    .anyMatch(type -> type.getName().matches("dev\\.spate\\..*\\.internal\\..*")))
        .extracting(JavaMember::getFullName)
        .isEmpty();
  }

  private static boolean isVisible(JavaClass type) {
    return isVisible(type.getModifiers())
        && type.getEnclosingClass().map(ArchitectureTest::isVisible).orElse(true);
  }

  private static boolean isVisible(Set<JavaModifier> modifiers) {
    return modifiers.contains(JavaModifier.PUBLIC) || modifiers.contains(JavaModifier.PROTECTED);
  }

  @Test
  void servicesLeaveTheStandardStreamsToTheFrontEnd() {
    noClasses()
        .that()
        .resideInAPackage("dev.spate.service..")
        .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
        .orShould()
        .callMethodWhere(JavaCall.Predicates.target(nameMatching("(?i).*stdout")))
        .check(CLASSES);
  }

  @Test
  void noClassNameIsUsedTwice() {
    assertThat(CLASSES)
        .filteredOn(type -> type.isTopLevelClass() && !type.getName().endsWith("package-info"))
        .extracting(JavaClass::getSimpleName)
        .doesNotHaveDuplicates();
  }
}
