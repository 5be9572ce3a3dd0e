package dev.kindling;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The arrows that the order of the Maven modules does not already hold. */
class ArchitectureTest {
  private static final JavaClasses JAR =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/dev/kindling/proto/"))
          .importPackages("dev.kindling");

  @Test
  void theTransportKnowsNoJdbc() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.kindling.transport", "dev.kindling.arrow")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.sql", "javax.sql..")
        .check(JAR);
  }

  @ParameterizedTest
  @CsvSource({
    "io.grpc.., dev.kindling.transport",
    "org.apache.arrow.., dev.kindling.arrow",
    "com.google.flatbuffers.., dev.kindling.arrow",
    "io.airlift.., dev.kindling.arrow",
    "org.apache.spark.., dev.kindling.spark",
    "scala.., dev.kindling.spark"
  })
  void eachLibraryHasOneHome(String library, String home) {
    noClasses()
        .that()
        .resideOutsideOfPackage(home)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(JAR);
  }

  /** JDBC has a connection make its statements and metadata, which refer back to it. */
  @Test
  void internalPackagesFormNoOtherCycle() {
    slices()
        .matching("dev.kindling.(*)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(
            resideInAPackage("dev.kindling.connection"),
            resideInAnyPackage("dev.kindling.statement", "dev.kindling.catalog"))
        .check(JAR);
  }
}
