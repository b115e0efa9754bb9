package dev.nativeports.source.build;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.ShellWords;
import dev.nativeports.library.Tool;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.toolchain.BuildCompilers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The commands of each build system for an optimised, position-independent build into a prefix. */
enum BuildSystem {
    CMAKE,
    MAKE,
    AUTOTOOLS,
    MESON,
    /** None: each C and C++ file is compiled. */
    PLAIN;

    /** The programs that it needs: one of each list. */
    List<List<String>> tools(Triplet host, boolean msvc) {
        return switch (this) {
            case CMAKE ->
                List.of(
                        List.of("cmake"),
                        CmakeGenerator.usable(host, msvc).stream()
                                .map(CmakeGenerator::program)
                                .toList());
            case MAKE -> List.of(List.of("make"));
            case AUTOTOOLS -> List.of(List.of("make"), List.of("sh"));
            case MESON -> List.of(List.of("meson"), List.of("ninja"));
            case PLAIN -> List.of();
        };
    }

    List<Command> steps(BuildJob job) throws IOException {
        if (this != PLAIN && !BuildCompilers.serveBuildSystems(job.toolchain(), job.host())) {
            throw new PortException(ErrorKind.TOOL_MISSING, "on Windows, zig builds only code that has no build file")
                    .evidence("a build system is given zig's tools as shell scripts")
                    .hint("use a prebuilt source, such as conda, or MinGW-w64, or build on Linux or macOS");
        }
        return switch (this) {
            case CMAKE -> cmake(job);
            case MAKE -> make(job);
            case AUTOTOOLS -> autotools(job);
            case MESON -> meson(job);
            case PLAIN -> new PlainBuild(job).steps();
        };
    }

    private static List<Command> cmake(BuildJob job) {
        Triplet target = job.target();
        String build = job.buildFolder().toString();
        String origin = target.isMac() ? "@loader_path" : "$ORIGIN";
        String generator = CmakeGenerator.usable(job.host(), job.toolchain().isMsvc()).stream()
                .reduce((worse, better) -> job.has(better.program()) ? better : worse)
                .orElseThrow()
                .name();
        List<String> arguments = new ArrayList<>(List.of(
                "--no-warn-unused-cli",
                "-DCMAKE_BUILD_TYPE=Release",
                "-DCMAKE_INSTALL_PREFIX=" + job.spelt(job.prefix()),
                // With no type, a project that declares it as a path would make it absolute, below the working folder.
                "-DCMAKE_INSTALL_LIBDIR:PATH=lib",
                "-DCMAKE_INSTALL_RPATH=" + origin,
                "-DCMAKE_POSITION_INDEPENDENT_CODE=ON",
                // CMake 4 refuses projects that name an older minimum.
                "-DCMAKE_POLICY_VERSION_MINIMUM=3.5",
                "-DBUILD_SHARED_LIBS=" + (job.spec().linkage() == Linkage.DYNAMIC ? "ON" : "OFF"),
                "-DBUILD_TESTING=OFF",
                "-DCMAKE_C_COMPILER="
                        + String.join(";", job.speltAll(job.compilers().cc())),
                "-DCMAKE_CXX_COMPILER="
                        + String.join(";", job.speltAll(job.compilers().cxx()))));
        if (job.isCross()) {
            arguments.add(
                    "-DCMAKE_SYSTEM_NAME=" + (target.isWindows() ? "Windows" : target.isMac() ? "Darwin" : "Linux"));
            arguments.add("-DCMAKE_SYSTEM_PROCESSOR=" + target.gnuArchitecture());
            if (target.system().equals("mingw")) {
                arguments.add("-DCMAKE_RC_COMPILER="
                        + String.join(";", job.compilers().binutil("windres")));
            }
        }
        if (job.toolchain().isZig()) {
            arguments.addAll(cmakeForZig(job));
        } else if (target.isMac()) {
            // CMake would add the processor that it runs on itself, which under Rosetta is not the JVM's.
            arguments.add("-DCMAKE_OSX_ARCHITECTURES=" + target.appleArchitecture());
        }
        if (!job.compilers().takesNotes()) {
            arguments.add("-DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
        }
        if (job.spec().mayNotInstall()) {
            arguments.addAll(List.of("-DCMAKE_BUILD_RPATH_USE_ORIGIN=ON", "-DCMAKE_BUILD_RPATH=" + origin));
        }
        if (job.spec().readsUsageFiles()) {
            arguments.add(
                    "-DCMAKE_PROJECT_INCLUDE=" + job.spelt(job.usageFolder().resolve("cmake/nativeports.cmake")));
        }
        for (Tool tool : job.spec().tools()) {
            Optional.ofNullable(tool.spec().compiler()).ifPresent(compiler -> {
                arguments.add("-D" + compiler.cmakeVariable() + "=" + job.spelt(tool.program()));
                arguments.addAll(job.withCxx(compiler.cmakeOptions()));
            });
        }
        arguments.addAll(job.options());
        return List.of(
                job.command("cmake", "-S", job.source().toString(), "-B", build, "-G", generator)
                        .and(arguments),
                job.command("cmake", "--build", build, "--parallel", job.jobs()),
                job.command("cmake", "--install", build));
    }

    private static List<String> cmakeForZig(BuildJob job) {
        List<String> arguments = new ArrayList<>(List.of(
                // The machine's libraries are for its own C library, which may be newer than the target's.
                "-DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF",
                // Run paths that are changed on installing leave room that is as long as the build's folder.
                "-DCMAKE_BUILD_WITH_INSTALL_RPATH=ON",
                "-DCMAKE_LINK_DEPENDS_USE_LINKER=OFF"));
        for (String tool : List.of("ar", "ranlib", "strip")) {
            arguments.add("-DCMAKE_" + tool.toUpperCase(Locale.ROOT) + "="
                    + job.compilers().binutil(tool).get(0));
        }
        if (job.target().isMac()) {
            // That is Darwin's number for macOS 11. CMake insists on a tool for install names, which then has no work.
            arguments.addAll(List.of(
                    "-DCMAKE_SYSTEM_VERSION=20",
                    "-DCMAKE_BUILD_WITH_INSTALL_NAME_DIR=ON",
                    "-DCMAKE_INSTALL_NAME_TOOL=false"));
        }
        return arguments;
    }

    private static List<Command> make(BuildJob job) {
        List<String> variables =
                new ArrayList<>(List.of("PREFIX=" + job.spelt(job.prefix()), "prefix=" + job.spelt(job.prefix())));
        variables.addAll(toolVariables(job));
        Path image = job.image();
        if (image != null) {
            variables.add("DESTDIR=" + job.spelt(image));
        }
        variables.addAll(job.options());
        return goals(job, variables);
    }

    private static List<Command> autotools(BuildJob job) {
        List<Command> steps = new ArrayList<>();
        if (!Files.exists(job.source().resolve("configure"))) {
            steps.add(job.command("autoreconf", "--force", "--install"));
        }
        boolean shared = job.spec().linkage() == Linkage.DYNAMIC;
        List<String> arguments = new ArrayList<>(List.of(
                "--prefix=" + job.spelt(job.prefix()),
                "--libdir=" + job.spelt(job.prefix()) + "/lib",
                shared ? "--enable-shared" : "--disable-shared",
                shared ? "--disable-static" : "--enable-static",
                "--with-pic",
                "--disable-dependency-tracking"));
        if (job.isCross()) {
            arguments.add("--host=" + job.target().gnuTarget());
        }
        arguments.addAll(toolVariables(job));
        if (job.toolchain().isZig()) {
            Map.of("LD", "ld", "STRIP", "strip", "DLLTOOL", "dlltool", "RC", "windres", "WINDRES", "windres")
                    .entrySet()
                    .stream()
                    .map(tool -> tool.getKey() + "="
                            + ShellWords.join(job.compilers().binutil(tool.getValue())))
                    .sorted()
                    .forEach(arguments::add);
        }
        arguments.addAll(job.options());
        steps.add(job.command("sh", "./configure").and(arguments));
        steps.addAll(goals(job, List.of()));
        return steps;
    }

    private static List<String> toolVariables(BuildJob job) {
        List<String> variables = new ArrayList<>(List.of(
                "CC=" + ShellWords.join(job.speltAll(job.compilers().cc())),
                "CXX=" + ShellWords.join(job.speltAll(job.compilers().cxx()))));
        if (job.hasOwnTools()) {
            variables.add("AR=" + ShellWords.join(job.compilers().binutil("ar")));
            variables.add("RANLIB=" + ShellWords.join(job.compilers().binutil("ranlib")));
        }
        return variables;
    }

    private static List<Command> goals(BuildJob job, List<String> variables) {
        List<String> stated = job.spec().entry().targets();
        List<Command> steps = new ArrayList<>();
        for (String goal : stated.isEmpty() ? List.of("", "install") : stated) {
            // Install rules are seldom safe in parallel.
            Command make = job.command("make", "-j" + (goal.contains("install") ? "1" : job.jobs()))
                    .and(variables);
            steps.add(goal.isEmpty() ? make : make.and(List.of(goal)));
        }
        return steps;
    }

    private static List<Command> meson(BuildJob job) throws IOException {
        Triplet target = job.target();
        String build = job.buildFolder().toString();
        String machine = "[binaries]\nc = " + mesonList(job.compilers().cc()) + "\ncpp = "
                + mesonList(job.compilers().cxx()) + "\n";
        for (String tool : job.hasOwnTools() ? List.of("ar", "strip", "windres") : List.<String>of()) {
            machine += tool + " = " + mesonList(job.compilers().binutil(tool)) + "\n";
        }
        if (job.isCross()) {
            String family = switch (target.architecture()) {
                case "x86" -> "x86";
                case "ppc64le" -> "ppc64";
                default -> target.gnuArchitecture();
            };
            String system = target.isWindows() ? "windows" : target.isMac() ? "darwin" : target.system();
            machine += """
                    pkgconfig = 'pkg-config'
                    [host_machine]
                    system = '%s'
                    cpu_family = '%s'
                    cpu = '%s'
                    endian = 'little'
                    """.formatted(system, family, target.gnuArchitecture());
        }
        Path file = Files.writeString(job.work().resolve("machine.ini"), machine);
        Command setup = job.command("meson", "setup", build, job.source().toString())
                .and(List.of(job.isCross() ? "--cross-file" : "--native-file", file.toString()))
                .and(List.of("--prefix", job.prefix().toString(), "--libdir", "lib", "--buildtype", "release"))
                .and(List.of("--default-library", job.spec().linkage() == Linkage.DYNAMIC ? "shared" : "static"))
                // A subproject's download would pass by the hashes, the proxies and offline mode.
                .and(List.of("--wrap-mode", "nodownload"));
        return List.of(
                setup.and(job.options()),
                job.command("ninja", "-C", build, "-j", job.jobs()),
                job.command("meson", "install", "-C", build, "--no-rebuild"));
    }

    private static String mesonList(List<String> words) {
        return words.stream()
                .map(word -> "'" + word.replace("\\", "\\\\").replace("'", "\\'") + "'")
                .collect(Collectors.joining(", ", "[", "]"));
    }
}
