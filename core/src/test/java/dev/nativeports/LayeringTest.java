package dev.nativeports;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class LayeringTest {
    private static final String ROOT = "dev.nativeports.";

    /** Top first. A package may import only from the rows below its own. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("mojo"),
            List.of("maven"),
            List.of("workflow"),
            List.of("authoring", "hosting"),
            List.of("registry", "resolve", "lock", "probe", "install", "bindings", "bundle", "usage", "packaging"),
            List.of("fetch"),
            List.of("process"),
            List.of("store"),
            List.of("json", "binary"),
            List.of("model"));

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.nativeports");

    @Test
    void importsPointDown() {
        List<String> upwards = CLASSES.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> use.getTargetClass().getPackageName().startsWith(ROOT))
                .filter(use -> !part(use.getOriginClass()).equals(part(use.getTargetClass())))
                .filter(use -> row(use.getOriginClass()) >= row(use.getTargetClass()))
                .map(use -> use.getDescription())
                .toList();
        assertThat(upwards).isEmpty();
    }

    @Test
    void everyPackageHasALayer() {
        String[] packages = LAYERS.stream()
                .flatMap(List::stream)
                .map(name -> ROOT + name + "..")
                .toArray(String[]::new);
        classes().should().resideInAnyPackage(packages).check(CLASSES);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching(ROOT + "(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void onlyTheAdaptersKnowMaven() {
        noClasses()
                .that()
                .resideOutsideOfPackages(ROOT + "mojo..", ROOT + "maven..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.maven..", "org.eclipse.aether..", "org.codehaus.plexus..")
                .check(CLASSES);
    }

    private static String part(JavaClass type) {
        return type.getPackageName().substring(ROOT.length()).replaceFirst("[.].*", "");
    }

    private static int row(JavaClass type) {
        for (int row = 0; row < LAYERS.size(); row++) {
            if (LAYERS.get(row).contains(part(type))) {
                return row;
            }
        }
        throw new AssertionError(type + " is in no layer");
    }
}
