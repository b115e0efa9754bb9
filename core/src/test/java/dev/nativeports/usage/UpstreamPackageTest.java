package dev.nativeports.usage;

import static dev.nativeports.testing.FakeFallback.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.Syntax;
import dev.nativeports.platform.Linkage;
import dev.nativeports.port.JavaNames;
import dev.nativeports.port.Request;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.TestBuild;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A library that CMake built and installed with a package of its own, as a port's chosen install. */
@NotQuick("it needs CMake")
class UpstreamPackageTest {
    private static final String USE = """
            find_package(demo REQUIRED COMPONENTS extra OPTIONAL_COMPONENTS gui)
            demo_greet()
            message("extra ${demo_extra_FOUND}, gui ${demo_gui_FOUND}, ${DEMO_VERSION}")
            add_executable(app main.c)
            target_link_libraries(app demo::demo demo::extra)
            """;

    @TempDir
    Path temporary;

    private Path root;
    private TestBuild build;

    @BeforeEach
    void installTheLibrary() throws IOException {
        root = temporary.resolve("my files");
        Trees.write(root.resolve("demo/demo.h"), "#define DEMO_VERSION 4\nint demo(void);\nint extra(void);\n");
        Trees.write(root.resolve("demo/demo.c"), "int demo(void) { return KIND; }\n");
        Trees.write(root.resolve("demo/extra.c"), "int extra(void) { return 40; }\n");
        Trees.write(root.resolve("demo/demoConfig.cmake"), """
                include("${CMAKE_CURRENT_LIST_DIR}/demoTargets.cmake")
                set(demo_extra_FOUND TRUE)
                function(demo_greet)
                  message("hello from upstream")
                endfunction()
                """);
        Trees.write(root.resolve("demo/CMakeLists.txt"), """
                cmake_minimum_required(VERSION 3.15)
                project(demo C)
                add_library(demo SHARED demo.c)
                target_compile_definitions(demo PRIVATE KIND=1)
                add_library(archive STATIC demo.c)
                target_compile_definitions(archive PRIVATE KIND=2)
                set_target_properties(archive PROPERTIES OUTPUT_NAME demo POSITION_INDEPENDENT_CODE ON)
                add_library(extra SHARED extra.c)
                set_target_properties(extra PROPERTIES VERSION 1.2 SOVERSION 1)
                install(TARGETS demo archive extra EXPORT all DESTINATION lib64)
                install(EXPORT all NAMESPACE demo:: FILE demoTargets.cmake DESTINATION lib64/cmake/demo-4)
                install(FILES demoConfig.cmake DESTINATION lib64/cmake/demo-4)
                install(FILES demo.h DESTINATION include)
                """);
        sh("cmake -S demo -B made \"-DCMAKE_INSTALL_PREFIX=$PWD/prefix\" && cmake --build made --target install");
        Trees.write(root.resolve("ports/demo/vcpkg.json"), "{\"name\": \"demo\", \"version\": \"4\"}");
        Trees.write(root.resolve("ports/demo/portfile.json"), """
                {"formatVersion": 1, "redistributable": true,
                 "probe": {"header": "demo.h", "libraries": ["demo"], "version": [{"macros": ["DEMO_VERSION"]}]}}""");
        Trees.write(
                root.resolve("app/main.c"),
                "#include <demo.h>\n#include <stdio.h>\nint main(void) { printf(\"sum %d\", demo() + extra()); }\n");
        build = new TestBuild(root);
        build.overlays = List.of(root.resolve("ports"));
        build.searchPaths = List.of(root.resolve("prefix"));
        build.requests = List.of(Request.of("demo"));
    }

    private String sh(String script) {
        return run("sh", "-c", "cd \"$0\" && " + script, root.toString());
    }

    private void install() throws IOException {
        Path output = root.resolve("usage");
        Map<String, String> files = new UsageFiles(Machine.real(), JavaNames.DEFAULT, Syntax.PLAIN)
                .render(build.wiring().parts().libraries().install().ports(), List.of(), output);
        for (Map.Entry<String, String> file : files.entrySet()) {
            Trees.write(output.resolve(file.getKey()), file.getValue());
        }
    }

    private String configure(String code, String setting, String then) throws IOException {
        Trees.write(root.resolve("app/CMakeLists.txt"), "cmake_minimum_required(VERSION 3.5)\nproject(app C)\n" + code);
        return sh("rm -rf build; cmake -Werror=dev -S app -B build \"-D" + setting.replace("=", "=$PWD/") + "\" 2>&1 "
                + then);
    }

    private String buildAndRun(String setting) throws IOException {
        return configure(USE, setting, "&& cmake --build build && build/app");
    }

    @Test
    void everyWayInHasItsComponentsFunctionsAndTargetsAndRefusesAnUnknownComponent() throws IOException {
        install();

        for (String setting : List.of(
                "CMAKE_PROJECT_INCLUDE=usage/cmake/nativeports.cmake",
                "CMAKE_MODULE_PATH=usage/cmake",
                "CMAKE_PREFIX_PATH=usage/cmake")) {
            assertThat(buildAndRun(setting)).contains("hello from upstream", "extra TRUE, gui FALSE, 4", "sum 41");
            assertThat(configure("find_package(demo REQUIRED COMPONENTS gui)", setting, "|| echo refused"))
                    .containsIgnoringWhitespaces("lacks these components: gui", "refused");
        }
    }

    @Test
    void aNameThatBothDefineLinksWhatTheRequestChose() throws IOException {
        build.requests = List.of(new Request("demo", List.of(), null, false, List.of(), Linkage.STATIC, null));
        install();

        assertThat(buildAndRun("CMAKE_PROJECT_INCLUDE=usage/cmake/nativeports.cmake"))
                .contains("sum 42");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rm prefix/lib64/libdemo.a",
                "echo 'message(FATAL_ERROR no)' >> prefix/lib64/cmake/demo-4/demoConfig.cmake"
            })
    void aPackageThatWouldStopCmakeIsLeftAlone(String damage) throws IOException {
        sh(damage);
        install();

        assertThat(configure(
                        "find_package(demo REQUIRED)\nif(NOT TARGET demo::extra)\nmessage(alone)\nendif()",
                        "CMAKE_PROJECT_INCLUDE=usage/cmake/nativeports.cmake",
                        ""))
                .contains("alone");
    }

    @Test
    void aPackageThatCannotBeLoadedTwiceOrLinksAMissingFileStillServes() throws IOException {
        sh(
                "printf '%s\\n' 'add_library(demo::more INTERFACE IMPORTED)' 'set_property(TARGET demo::demo PROPERTY INTERFACE_LINK_LIBRARIES /gone.so)' >> prefix/lib64/cmake/demo-4/demoConfig.cmake");
        install();

        assertThat(buildAndRun("CMAKE_PROJECT_INCLUDE=usage/cmake/nativeports.cmake"))
                .contains("hello from upstream", "sum 41");
    }

    @Test
    void anExportTakesItAlong() throws IOException {
        build.wiring().export().run(root.resolve("export"));
        sh("rm -r prefix made && mv export moved");

        assertThat(buildAndRun("CMAKE_PREFIX_PATH=moved")).contains("hello from upstream", "sum 41");
    }
}
