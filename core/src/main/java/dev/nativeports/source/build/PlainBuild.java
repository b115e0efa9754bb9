package dev.nativeports.source.build;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.scan.MainFunction;
import dev.nativeports.library.Library;
import dev.nativeports.library.Tool;
import dev.nativeports.platform.Linkage;
import dev.nativeports.port.portfile.ToolSpec;
import dev.nativeports.process.Command;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.CompileFlags;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes one library of the source files of code that has no build system. */
final class PlainBuild {

    private final BuildJob job;

    PlainBuild(BuildJob job) {
        this.job = job;
    }

    List<Command> steps() throws IOException {
        if (job.toolchain().isMsvc()) {
            throw new PortException(
                            ErrorKind.TOOL_MISSING, "Microsoft's compiler cannot build code that has no build file")
                    .evidence("it exports only the functions that are marked for it")
                    .hint("add a CMakeLists.txt that sets CMAKE_WINDOWS_EXPORT_ALL_SYMBOLS");
        }
        Path build = Files.createDirectories(job.buildFolder());
        List<Command> steps = new ArrayList<>();
        List<String> objects = new ArrayList<>();
        boolean anyCxx = false;
        for (Path file : Trees.files(job.source())) {
            boolean cxx = file.toString().matches(".*[.](cc|cpp|cxx)");
            Optional<Command> other = otherCompiler(file);
            if ((cxx || other.isPresent() || file.toString().endsWith(".c")) && !isProgram(file)) {
                Path object = build.resolve(objects.size() + ".o");
                steps.add(compile(other.orElseGet(() -> compiler(cxx)), file, object));
                // Whole paths would soon fill a command line on Windows.
                objects.add(String.valueOf(object.getFileName()));
                anyCxx |= cxx || other.isPresent();
            }
        }
        if (!objects.isEmpty()) {
            steps.add(link(objects, anyCxx).in(build));
        }
        return steps;
    }

    /** A test or a tool beside the library. A {@code main} under a condition belongs to a file that is both. */
    private static boolean isProgram(Path file) throws IOException {
        return MainFunction.isAlwaysIn(Files.readString(file, StandardCharsets.ISO_8859_1));
    }

    private Command compiler(boolean cxx) {
        // Some compilers define NDEBUG when they optimise, and the bindings are made without it.
        return withOwnHeaders(driver(cxx))
                .and(List.of("-O2", "-UNDEBUG"))
                .and(job.spec().dependencies().values().stream()
                        .flatMap(library -> library.compileFlags().stream())
                        .filter(flag -> CompileFlags.suits(flag, cxx))
                        .toList())
                .and(job.userFlags("CPPFLAGS"))
                .and(job.userFlags(cxx ? "CXXFLAGS" : "CFLAGS"));
    }

    /** That of a dependency, for a language of its own. */
    private Optional<Command> otherCompiler(Path file) {
        for (Tool tool : job.spec().tools()) {
            ToolSpec.Compiler compiler = tool.spec().compiler();
            if (compiler != null && compiler.takes(file.toString())) {
                String flags = BuildJob.userFlags(job.machine(), compiler);
                return Optional.of(withOwnHeaders(Command.of(tool.program().toString()))
                        .and(job.withCxx(compiler.options()))
                        .and(job.words(flags)));
            }
        }
        return Optional.empty();
    }

    private Command withOwnHeaders(Command compiler) {
        return compiler.and(List.of("-I" + job.source(), "-I" + job.source().resolve("include")));
    }

    private Command compile(Command compiler, Path file, Path object) {
        return compiler.and(job.spec().dependencies().values().stream()
                        .flatMap(library -> library.definitions().stream())
                        .map(definition -> "-D" + definition)
                        .toList())
                .and(job.options())
                .and(List.of("-c", file.toString(), "-o", object.toString()));
    }

    private Command link(List<String> objects, boolean cxx) {
        // A folder may be called c or z, and its library must not pass for the system's of that name.
        String name = job.spec().need().name() + "-native";
        if (job.spec().linkage() == Linkage.STATIC) {
            return Command.of(job.compilers().binutil("ar"))
                    .and(List.of("rcs", "lib" + name + ".a"))
                    .and(objects);
        }
        List<String> inputs = new ArrayList<>(objects);
        for (Library dependency : job.spec().dependencies().values()) {
            dependency.libraries().forEach(file -> inputs.add(file.link().toString()));
            inputs.addAll(dependency.linkFlags());
        }
        inputs.addAll(job.userFlags("LDFLAGS"));
        return driver(cxx).and(job.compilers().sharedLibrary(name, inputs, cxx));
    }

    private Command driver(boolean cxx) {
        return Command.of(cxx ? job.compilers().cxx() : job.compilers().cc());
    }
}
