package dev.nativeports.gradle;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.nativeports.api.Arguments;
import dev.nativeports.api.Fields;
import dev.nativeports.api.Goal;
import dev.nativeports.api.Log;
import dev.nativeports.api.Parameter;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExtensionTest {
    @Test
    void theBlockHasEverySharedParameterAndEveryField() {
        List<String> shared = Parameter.SHARED.stream()
                .filter(parameter -> parameter.kind() != Parameter.Kind.REGISTRIES)
                .map(Parameter::id)
                .toList();

        assertThat(properties(NativePortsExtension.class)).containsAll(shared);
        assertThat(properties(NativePortsExtension.class))
                .filteredOn(name -> Parameter.named(name).isEmpty())
                .containsExactlyInAnyOrder(Script.SKIP, Script.COMPILE_SOURCES);
        assertThat(properties(PortSpec.class)).containsExactlyInAnyOrderElementsOf(Fields.OF_PORT);
        assertThat(properties(RegistrySpec.class)).containsExactlyInAnyOrderElementsOf(Fields.OF_REGISTRY);
    }

    private static List<String> properties(Class<?> block) {
        return Stream.of(block.getDeclaredMethods())
                .map(Method::getName)
                .filter(name -> name.startsWith("get"))
                .map(name -> Character.toLowerCase(name.charAt(3)) + name.substring(4))
                .toList();
    }

    @Test
    void aPropertyReplacesTheScriptsValueButAddsToItsVersionRules() {
        Script script = new Script(
                Map.of("sources", List.of("conda"), "overrides", List.of("a=1", "b=1"), "constraints", List.of("a>=1")),
                Map.of());

        Arguments arguments = script.arguments(
                Goal.BIND, Map.of("sources", "system,apt", "overrides", "b=2", "constraints", "b>=2"), Log.SILENT);

        assertThat(arguments.list(Parameter.SOURCES)).containsExactly("system", "apt");
        assertThat(arguments.list(Parameter.OVERRIDES)).containsExactlyInAnyOrder("a=1", "b=2");
        assertThat(arguments.list(Parameter.CONSTRAINTS)).containsExactlyInAnyOrder("a>=1", "b>=2");
    }

    @Test
    void itSeesOnlyTheEnginesApi() {
        noClasses()
                .should()
                .dependOnClassesThat(resideInAnyPackage("dev.nativeports..", "nativeports..")
                        .and(not(resideInAnyPackage("dev.nativeports.api", "dev.nativeports.gradle"))))
                .check(new ClassFileImporter().importPath("target/classes"));
    }
}
