package dev.nativeports.usage;

import static dev.nativeports.testing.FakeFallback.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.Syntax;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.format.template.Template;
import dev.nativeports.library.DisabledPort;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.JavaNames;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.FakeFallback;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageFilesTest {
    private static final String AWKWARD = "say \"hi\" ${HOME} $<1:x>; */ <b> # @X@ \\";

    @TempDir
    Path temporary;

    private Path root() {
        return temporary.resolve("my libs");
    }

    private Path output() {
        return root().resolve("target/nativeports");
    }

    private Map<String, String> write(List<DisabledPort> disabled, InstalledPort... ports) throws IOException {
        Map<String, String> files = new UsageFiles(Machine.real(), JavaNames.DEFAULT, Syntax.PLAIN)
                .render(List.of(ports), disabled, output());
        for (Map.Entry<String, String> file : files.entrySet()) {
            Trees.write(output().resolve(file.getKey()), file.getValue());
        }
        return files;
    }

    private String configure(String languages, String code, String... arguments) throws IOException {
        Trees.write(
                root().resolve("app/CMakeLists.txt"),
                "cmake_minimum_required(VERSION 3.5)\nproject(app " + languages + ")\n" + code);
        List<String> command =
                new ArrayList<>(List.of("cmake", "-Werror=dev", "-S", root() + "/app", "-B", root() + "/build"));
        command.addAll(List.of(arguments));
        return run(command.toArray(String[]::new));
    }

    private String include() {
        return "-DCMAKE_PROJECT_INCLUDE=" + output().resolve("cmake/nativeports.cmake");
    }

    @Test
    void thePageStatesTheInstallAndKeepsValuesAsText() throws IOException {
        InstalledPort port = new FakeFallback(root(), "alpha")
                .description(AWKWARD)
                .portFile("usage", """
                About {{description}}

                ```cpp
                /* {{description}} */
                const char *s = "{{description}}";
                #include <cstdio>
                int main() { std::puts(s); }
                ```
                """)
                .build();
        String page = write(List.of(), port).getOrDefault("usage/alpha.md", "");

        assertThat(page)
                .contains(
                        "| Version | 1.2.3 |",
                        "| Origin | archive, in `",
                        "| Licence | MIT |",
                        "About say \"hi\" \\${HOME} \\$\\<1:x\\>; \\*/ \\<b\\>",
                        "| `turbo` | `windows \\| osx` |",
                        "find_package(alpha REQUIRED)",
                        "PKG_CONFIG_PATH='" + output() + "/pkgconfig' pkg-config");
        Path source =
                Files.writeString(temporary.resolve("e.cpp"), page.replaceFirst("(?s).*?```cpp\n(.*?)```.*", "$1"));
        run("g++", source.toString(), "-o", source + ".out");
        assertThat(run(source + ".out")).isEqualTo(AWKWARD + "\n");
    }

    @Test
    void aPortWithBindingsAndNoTemplateGetsAJavaExample() throws IOException {
        InstalledPort port = new FakeFallback(root(), "alpha")
                .portfile("\"redistributable\": true, \"bindings\": {\"headers\": [\"alpha.h\"]}")
                .build();
        assertThat(write(List.of(), port).get("usage/alpha.md"))
                .contains("```java\nimport nativeports.alpha.Alpha;", "--enable-native-access=ALL-UNNAMED");
    }

    @Test
    void anUnknownVariableFailsTheBuildAndIsListedForLint() throws IOException {
        InstalledPort port = new FakeFallback(root(), "alpha")
                .portFile("usage", "{{beta.version}} {{clasName}}")
                .build();
        assertThatThrownBy(() -> write(List.of(), port)).hasMessageContaining("alpha/usage:1: {{clasName}}");
        assertThat(UsageFiles.unknownVariables(port.need().port().folder().path(), List.of("beta")))
                .containsExactly(new Template.Unknown("usage", 1, "clasName", "className"));
    }

    @Test
    void aNameThatWouldBeCodeOrAPathIsRefused() throws IOException {
        InstalledPort port = new FakeFallback(root(), "alpha")
                .portfile("\"redistributable\": true, \"usage\": {\"cmakeNames\": [\"../x)\"]}")
                .build();
        assertThatThrownBy(() -> write(List.of(), port))
                .hasMessageContaining("'../x)' in usage.cmakeNames is not a name");
    }

    @ParameterizedTest
    @ValueSource(strings = {"DYNAMIC", "STATIC"})
    @NotQuick("it needs CMake")
    void targetsVariablesAndPkgConfigBringTheDependencies(Linkage linkage) throws IOException {
        InstalledPort alpha = new FakeFallback(root(), "alpha")
                .linkage(linkage)
                .description(AWKWARD)
                .build();
        InstalledPort beta = new FakeFallback(root(), "beta")
                .linkage(linkage)
                .dependsOn(alpha)
                .code("return 1 + alpha_answer();", "-Wl,-rpath,$ORIGIN/../../alpha/lib")
                .build();
        write(List.of(), alpha, beta);
        Trees.write(root().resolve("app/main.c"), """
                #include <stdio.h>
                #include <alpha.h>
                #include <beta.h>
                int main(void) { printf("%d %s", beta_answer(), ALPHA_GREETING); }
                """);

        configure("C", """
                find_package(beta REQUIRED)
                add_executable(target main.c)
                target_link_libraries(target beta::beta)
                add_executable(variables main.c)
                target_include_directories(variables PRIVATE ${BETA_INCLUDE_DIRS})
                target_compile_definitions(variables PRIVATE ${BETA_DEFINITIONS})
                target_link_libraries(variables ${BETA_LIBRARIES})
                """, include());
        run("cmake", "--build", root() + "/build");
        run(
                "env",
                "PKG_CONFIG_PATH=" + output().resolve("pkgconfig"),
                "sh",
                "-c",
                "cd \"$0\" && eval gcc app/main.c -o build/pc \"$(pkg-config --cflags --libs 'beta >= 1.2')\"",
                root().toString());

        for (String program : List.of("target", "variables", "pc")) {
            assertThat(run(root() + "/build/" + program)).as(program).isEqualTo("43 a b");
        }
    }

    @Test
    @NotQuick("it needs CMake")
    void aStubIsLinkedButStaysOffTheRunPath() throws IOException {
        write(List.of(), new FakeFallback(root(), "driver").stub().build());
        Trees.write(root().resolve("app/main.c"), "#include <driver.h>\nint main(void) { return driver_answer(); }\n");
        configure("C", "add_executable(app main.c)\ntarget_link_libraries(app driver::driver)", include());
        run("cmake", "--build", root() + "/build");

        Binary program = Binaries.read(root().resolve("build/app"));
        assertThat(program.needed()).contains("libdriver.so.1");
        assertThat(program.runPaths()).isEmpty();
        assertThat(Files.readString(output().resolve("pkgconfig/driver.pc"))).doesNotContain("rpath");
    }

    @ParameterizedTest
    @CsvSource({"CMAKE_MODULE_PATH,cmake", "CMAKE_PREFIX_PATH,.", "CMAKE_PROJECT_INCLUDE,cmake/nativeports.cmake"})
    @NotQuick("it needs CMake")
    void everyWayInChecksVersionsAndSetsBothSpellings(String variable, String path) throws IOException {
        InstalledPort alpha =
                new FakeFallback(root(), "alpha").description(AWKWARD).build();
        write(List.of(new DisabledPort(Fixtures.port(root().resolve("gone"), Triplet.host()), AWKWARD)), alpha);

        String printed = configure("NONE", """
                function(ask name)
                  find_package(${name} ${ARGN} QUIET)
                  if(${name}_FOUND)
                    message("found ${name} ${ARGN}.")
                  endif()
                endfunction()
                foreach(version 1.2 1.2.3 1.3 1...<2 1...<1.2.3 1...1.2.3 0.9...1.0)
                  ask(alpha ${version})
                endforeach()
                ask(ALPHA 1.2 EXACT)
                ask(ALPHA 1.1 EXACT)
                ask(gone)
                ask(GONE 2)
                find_package(alpha REQUIRED QUIET)
                message("${ALPHA_FOUND} ${alpha_VERSION_MINOR} ${ALPHA_HAS_FAST_PATH} ${alpha_HAS_SLOW_PATH} ${ALPHA_VENDOR}")
                message("${ALPHA_INCLUDE_DIR}|${alpha_LIBRARY}")
                """, "-D" + variable + "=" + output().resolve(path));

        assertThat(printed.lines().filter(line -> line.startsWith("found ")))
                .containsExactly(
                        "found alpha 1.2.",
                        "found alpha 1.2.3.",
                        "found alpha 1...<2.",
                        "found alpha 1...1.2.3.",
                        "found ALPHA 1.2;EXACT.");
        assertThat(printed)
                .contains(
                        "TRUE 2 TRUE FALSE " + AWKWARD + "\n",
                        alpha.library().prefix() + "/include|" + alpha.library().prefix() + "/lib/libalpha.so\n");
    }

    @Test
    @NotQuick("it needs CMake")
    void findingAPackageChangesNoOtherVariable() throws IOException {
        write(List.of(), new FakeFallback(root(), "alpha").build());
        String dump = """
                get_cmake_property(names VARIABLES)
                foreach(name ${names})
                  if(NOT name MATCHES "^(names?|CMAKE_MATCH_.*|alpha_.*|ALPHA_.*)$")
                    file(APPEND "${CMAKE_BINARY_DIR}/WHEN" "${name}=${${name}}\\n")
                  endif()
                endforeach()
                """;
        configure(
                "NONE",
                dump.replace("WHEN", "before") + "find_package(alpha 1 REQUIRED)\n" + dump.replace("WHEN", "after"),
                include());

        assertThat(root().resolve("build/after")).hasSameTextualContentAs(root().resolve("build/before"));
    }

    @Test
    @NotQuick("it needs CMake")
    void aSwitchFollowsItsPortUntilTheUserSetsIt() throws IOException {
        InstalledPort alpha = new FakeFallback(root(), "alpha").build();
        List<DisabledPort> disabled = List.of(new DisabledPort(alpha.need().port(), AWKWARD));
        String code = "option(USE_ALPHA \"\" OFF)\nmessage(\"switches ${USE_ALPHA} ${WITH_ALPHA}\")";

        write(List.of(), alpha);
        assertThat(configure("NONE", code, include())).contains("switches ON ON");
        write(disabled);
        assertThat(configure("NONE", code)).contains("switches OFF OFF");
        write(List.of(), alpha);
        assertThat(configure("NONE", code, "-DUSE_ALPHA=OFF")).contains("switches OFF ON");
        assertThat(configure("NONE", code)).contains("switches OFF ON");
        write(disabled);
        assertThatThrownBy(() -> configure("NONE", code, "-DUSE_ALPHA=ON"))
                .hasMessageContaining("USE_ALPHA is on, but nativeports disabled alpha: say \"hi\" ${HOME}");
    }
}
