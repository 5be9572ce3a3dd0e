package dev.kindling.tck.packaging;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class PublicApiIT {
  @Test
  void theseTestsSeeOnlyWhatUsersSee() {
    noClasses()
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.kindling..")
                .and(
                    not(
                        resideInAnyPackage(
                            "dev.kindling",
                            "dev.kindling.proto",
                            "dev.kindling.protobuf",
                            "dev.kindling.spark",
                            "dev.kindling.localspark",
                            "dev.kindling.tck.."))))
        .check(new ClassFileImporter().importPackages("dev.kindling.tck"));
  }
}
