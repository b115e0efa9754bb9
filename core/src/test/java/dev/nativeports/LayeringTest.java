package dev.nativeports;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.nativeports.goal.BuildServices;
import dev.nativeports.goal.Settings;
import dev.nativeports.goal.Wiring;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds the floors that docs/architecture.md draws. */
class LayeringTest {
    private static final String ROOT = "dev.nativeports.";

    /** Top first. A package may import only from the floors below its own. */
    private static final List<List<String>> FLOORS = List.of(
            List.of("goal"),
            List.of("author", "project"),
            List.of("packaging", "sbom"),
            List.of("prefix", "classifier"),
            List.of("publish", "usage", "ship", "report"),
            List.of("bind", "inventory"),
            List.of("derive"),
            List.of("select"),
            List.of("probe", "source", "lock"),
            List.of("resolve", "registry", "library"),
            List.of("port"),
            List.of("toolchain", "net"),
            List.of("platform", "signing"),
            List.of("format"),
            List.of("store", "process"),
            List.of("diagnostic"),
            List.of("api"),
            List.of("secret"));

    static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.nativeports");

    @Test
    void importsPointDown() {
        List<String> upwards = CLASSES.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> use.getTargetClass().getPackageName().startsWith(ROOT))
                .filter(use -> !part(use.getOriginClass()).equals(part(use.getTargetClass())))
                .filter(use -> floor(use.getOriginClass()) >= floor(use.getTargetClass()))
                .map(use -> use.getOriginClass().getName() + " uses "
                        + use.getTargetClass().getName())
                .distinct()
                .toList();

        assertThat(upwards).isEmpty();
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching(ROOT + "(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void onlyTheCompositionRootTakesTheWholeSettings() {
        noClasses()
                .that()
                .haveNameNotMatching(
                        ".*[.]goal[.](Wiring|BuildServices|Settings|OptionsReader|EngineProvider|GoalRunner)([$].*)?")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Wiring.class, BuildServices.class, Settings.class)
                .check(CLASSES);
    }

    @Test
    void noSharedCodeKnowsAKindOfSource() {
        noClasses()
                .that()
                .resideInAnyPackage(ROOT + "source", ROOT + "select..", ROOT + "project..", ROOT + "report..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(ROOT + "source.*")
                .check(CLASSES);
    }

    private static String part(JavaClass type) {
        return type.getPackageName().substring(ROOT.length()).replaceFirst("[.].*", "");
    }

    private static int floor(JavaClass type) {
        return IntStream.range(0, FLOORS.size())
                .filter(floor -> FLOORS.get(floor).contains(part(type)))
                .findFirst()
                .orElseThrow(() -> new AssertionError(type + " is on no floor"));
    }
}
