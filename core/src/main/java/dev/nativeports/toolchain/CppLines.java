package dev.nativeports.toolchain;

import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The command lines for C++ that is generated from a library's headers, and for clang's view of those.
 *
 * @param runtimeFlags what makes the compiler use the headers of the library's C++ runtime
 */
public record CppLines(CommandLines lines, List<String> runtimeFlags) {
    /** The file that {@link #pruningFlags} expects to hold {@link #EXPORTS}. */
    public static final String EXPORTS_FILE = "exports.map";

    public static final String EXPORTS = LinkLines.EXPORTS;

    /** What zig's driver defines for its C and C++ libraries, and GCC's for Windows. Clang alone does not. */
    private static final Pattern OF_THE_DRIVER = Pattern.compile(
            "_LIBCPP\\w+|_LIBCXXABI\\w+|_GLIBCXX\\w+|__GLIBC\\w+|__MSVCRT_VERSION__|_WIN32_WINNT|_UCRT");

    private static final Pattern JSON_TEXT = Pattern.compile("\"([^\"]++)\"");

    /**
     * Types keep the visibility that the headers give them, since the library must know them as its own. Each function
     * has a section, so that the linker can drop it.
     */
    public List<String> compile(String source, String standard) {
        Toolchain toolchain = lines.toolchain();
        List<String> options = new ArrayList<>(runtimeFlags);
        String latest = lines.flags().latestStandard(standard);
        if (toolchain.isMsvc()) {
            options.addAll(List.of("/c", "/O1", "/MD", "/EHsc", "/GR", "/Gy", "/Gw", "/bigobj", "/Zc:__cplusplus"));
            options.addAll(List.of(microsoftStandard(latest), "/I.", "/sourceDependencies", dependencyFile(source)));
            options.add("/Fo" + lines.object(source));
        } else {
            options.addAll(List.of("-std=" + latest, "-c", "-O1", "-fno-lto", "-fPIC", "-fexceptions"));
            options.addAll(List.of("-fvisibility-inlines-hidden", "-ffunction-sections", "-fdata-sections"));
            options.addAll(List.of("-ftemplate-backtrace-limit=0", "-fdiagnostics-color=never"));
            options.addAll(
                    toolchain.flavor() == Toolchain.Flavor.GCC
                            ? List.of("-fmax-errors=0", "-fno-diagnostics-show-caret")
                            : List.of("-ferror-limit=0", "-fno-caret-diagnostics"));
            if (toolchain.flavor() == Toolchain.Flavor.GCC && lines.triplet().isWindows()) {
                // An ordinary COFF object has room for only 65,535 sections.
                options.add("-Wa,-mbig-obj");
            }
            if (toolchain.flavor() != Toolchain.Flavor.GCC && lines.triplet().isMac()) {
                // For Apple's systems, clang would hide an inline function's variables with it.
                options.add("-fno-visibility-inlines-hidden-static-local-var");
            }
            options.addAll(List.of("-I.", "-MD", "-MF", dependencyFile(source), "-o", lines.object(source)));
        }
        return with(lines.includeDirs(), lines.definitions(), lines.flags().forCatchingCode())
                .compile(true, options, source);
    }

    /** Where {@link #compile} lists what it read. */
    public String dependencyFile(String source) {
        return source + (lines.toolchain().isMsvc() ? ".json" : ".d");
    }

    /** The files that such a list names, among other words. */
    public Stream<String> dependencies(String list) {
        return lines.toolchain().isMsvc()
                ? JSON_TEXT.matcher(list).results().map(text -> text.group(1).replace("\\\\", "\\"))
                : CompilerDependencyLog.namesInRules(list);
    }

    /** Prints what {@link CompilerDefaults} reads, at the end of {@code source}. Microsoft's compiler cannot. */
    public List<String> survey(String source) {
        List<String> options = new ArrayList<>(runtimeFlags);
        options.addAll(List.of("-O1", "-E", "-dM", "-v"));
        return with(List.of(), List.of(), CompileFlags.NONE).compile(true, options, source);
    }

    /** The arguments with which libclang sees what {@link #compile} does. {@code defaults} are for an empty file. */
    public List<String> frontEnd(String standard, CompilerDefaults defaults, Libclang clang) {
        Toolchain toolchain = lines.toolchain();
        List<String> arguments = new ArrayList<>(List.of("--target=" + clangTarget(), "-w", "-ferror-limit=0", "-O1"));
        arguments.addAll(List.of("-std=" + lines.flags().latestStandard(standard), "-nostdinc", "-nostdinc++"));
        arguments.addAll(lines.triplet().isWindows() ? List.of() : List.of("-fPIC"));
        defaults.macros().forEach((name, value) -> {
            if (OF_THE_DRIVER.matcher(name).matches()) {
                arguments.add("-D" + name + "=" + value);
            }
        });
        Stream.concat(toolchain.cxx().stream(), runtimeFlags.stream())
                .filter(word -> word.matches("-[DU].+"))
                .forEach(arguments::add);
        arguments.add("-I.");
        lines.includeDirs()
                .forEach(folder -> arguments.add(toolchain.isMsvc() ? "-I" + folder : toolchain.includeFlag(folder)));
        arguments.addAll(systemFolders(defaults.folders(), clang));
        lines.definitions().forEach(definition -> arguments.add("-D" + definition));
        List<String> flags = Stream.concat(toolchain.cxx().stream(), lines.flags().words().stream())
                .toList();
        arguments.addAll(
                new CompileFlags(flags).forCatchingCode().knownToClang().arguments(false, true));
        return arguments;
    }

    /** What makes a link drop the code that no JNI function reaches, and report every missing symbol. */
    public List<String> pruningFlags() {
        Toolchain toolchain = lines.toolchain();
        if (toolchain.isMsvc()) {
            // It does so by default.
            return List.of();
        } else if (lines.triplet().isMac()) {
            return List.of("-Wl,-dead_strip");
        }
        List<String> flags = new ArrayList<>(List.of("-Wl,--gc-sections"));
        if (!toolchain.isZig() && !lines.triplet().isWindows()) {
            flags.add("-Wl,--version-script," + EXPORTS_FILE);
        }
        if (toolchain.cxx().contains("-fuse-ld=lld")) {
            flags.add("-Wl,--error-limit=0");
        }
        return flags;
    }

    /** Clang's own headers take the place of the compiler's, which come last for what only they have, such as omp.h. */
    private List<String> systemFolders(List<Path> folders, Libclang clang) {
        List<Path> builtIn = folders.stream().filter(CppLines::isCompilersOwn).toList();
        List<Path> ordered = new ArrayList<>(folders);
        ordered.add(builtIn.isEmpty() ? 0 : folders.indexOf(builtIn.get(0)), clang.headers());
        ordered.removeAll(builtIn);
        List<String> arguments = new ArrayList<>();
        for (Path folder : ordered) {
            arguments.add((folder.endsWith("Frameworks") ? "-iframework" : "-isystem") + folder);
        }
        if (lines.toolchain().flavor() == Toolchain.Flavor.GCC
                && lines.triplet().isLinux()) {
            builtIn.forEach(folder -> arguments.add("-idirafter" + folder));
        }
        return arguments;
    }

    private static boolean isCompilersOwn(Path folder) {
        return folder.endsWith("include-fixed")
                || (Files.exists(folder.resolve("stdarg.h")) && !Files.exists(folder.resolve("stdio.h")));
    }

    private String clangTarget() {
        Triplet triplet = lines.triplet();
        if (triplet.isMac()) {
            return triplet.appleArchitecture() + "-apple-macos" + Target.MACOS;
        }
        return lines.toolchain().isMsvc() ? triplet.gnuArchitecture() + "-pc-windows-msvc" : triplet.gnuTarget();
    }

    private static String microsoftStandard(String standard) {
        String year = standard.substring(standard.lastIndexOf('+') + 1);
        return "/std:c++" + (year.matches("2[a0]") ? "20" : year.startsWith("2") ? "latest" : "17");
    }

    private CommandLines with(List<Path> includeDirs, List<String> definitions, CompileFlags flags) {
        return new CommandLines(lines.toolchain(), lines.triplet(), includeDirs, definitions, flags);
    }
}
