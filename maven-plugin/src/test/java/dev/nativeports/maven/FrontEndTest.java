package dev.nativeports.maven;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class FrontEndTest {
    @Test
    void thePluginSeesOnlyTheEnginesApi() {
        noClasses()
                .should()
                .dependOnClassesThat(resideInAnyPackage("dev.nativeports..", "nativeports..")
                        .and(not(resideInAnyPackage(
                                "dev.nativeports.api",
                                "dev.nativeports.resolver",
                                "dev.nativeports.maven",
                                "dev.nativeports.mojo"))))
                .check(new ClassFileImporter().importPath("target/classes"));
    }
}
