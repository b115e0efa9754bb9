package dev.nativeports.usage;

import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.library.PortVariables;
import dev.nativeports.platform.Linkage;
import dev.nativeports.toolchain.CompileFlags;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The CMake file that defines a port's variables and imported targets. It may be included any number of times. */
final class CmakeDefinitions {
    private final InstalledPort port;
    private final Library library;
    private final NativeNames names;
    private final @Nullable UpstreamPackage upstream;
    private final Path outputDir;
    private final StringBuilder text = new StringBuilder(CmakeText.GENERATED);

    CmakeDefinitions(InstalledPort port, NativeNames names, @Nullable UpstreamPackage upstream, Path outputDir) {
        this.upstream = upstream;
        this.port = port;
        this.library = port.library();
        this.names = names;
        this.outputDir = outputDir;
    }

    Map<String, String> files() {
        text.append("include(\"${CMAKE_CURRENT_LIST_DIR}/../" + CmakeProjectInclude.SUPPORT + "\")\n");
        for (InstalledPort dependency : port.dependencies()) {
            text.append("include(\"${CMAKE_CURRENT_LIST_DIR}/" + dependency.name() + ".cmake\")\n");
        }
        Map<String, List<LibraryFile>> named = namedTargets();
        Map<String, List<LibraryFile>> shared = new LinkedHashMap<>(named);
        shared.keySet().retainAll(upstream == null ? List.of() : upstream.targets());
        if (upstream != null) {
            text.append(
                    "if(NOT TARGET " + target(port) + ")\n  _nativeports_prepare(" + port.name() + " " + upstream.name()
                            + " " + CmakeText.quote(CmakeText.path(upstream.config())) + "\n    "
                            + CmakeText.list(upstream.targets().stream()) + " "
                            + CmakeText.list(shared.keySet().stream()) + ")\nendif()\n");
        }
        variables();
        text.append(new CmakeTools(port, names, outputDir).text());
        library.libraries().forEach(this::fileTarget);
        interfaceTarget(target(port), library.libraries());
        named.forEach(this::interfaceTarget);
        if (upstream != null) {
            adopt(shared);
        }
        Map<String, String> files = new TreeMap<>(Map.of("cmake/ports/" + port.name() + ".cmake", text.toString()));
        for (LibraryFile file : library.libraries()) {
            if (linksByScript(port, file)) {
                files.put(script(port, file), "INPUT(\"" + file.link() + "\")\n");
            }
        }
        return files;
    }

    private Map<String, List<LibraryFile>> namedTargets() {
        Map<String, List<LibraryFile>> targets = new LinkedHashMap<>();
        names.targets().forEach((name, wanted) -> {
            List<LibraryFile> files = wanted.stream()
                    .flatMap(one -> library.libraries().stream()
                            .filter(file -> file.name().equals(one))
                            .limit(1))
                    .toList();
            // A target whose library belongs to a feature exists only with that feature.
            if (files.size() == wanted.size()) {
                targets.put(name, wanted.isEmpty() ? library.libraries() : files);
            }
        });
        return targets;
    }

    /** Gives our meaning to the names that the library's own package has defined just now. */
    private void adopt(Map<String, List<LibraryFile>> shared) {
        String fresh = "_nativeports_" + port.name() + "_upstream";
        text.append("\nif(" + fresh + ")\n  set_property(TARGET " + target(port) + " PROPERTY NATIVEPORTS_UPSTREAM ${"
                + fresh + "})\n");
        shared.forEach((name, files) -> {
            String twin = target(port) + "::as::" + name;
            interfaceTarget(twin, files);
            Optional<LibraryFile> first = files.stream().findFirst();
            text.append("_nativeports_adopt(" + name + " " + twin
                    + (library.linkage() == Linkage.STATIC ? " STATIC " : " SHARED ")
                    + one(first.map(LibraryFile::code)) + " " + one(first.map(LibraryFile::link)) + ")\n");
        });
        text.append("endif()\nunset(" + fresh + ")\n");
    }

    private void variables() {
        Map<String, String> version =
                library.version() == null ? Map.of() : PortVariables.versions("", library.version());
        Optional<Path> first =
                library.libraries().stream().map(LibraryFile::link).findFirst();

        Map<String, String> values = new LinkedHashMap<>();
        for (String part : List.of("", "_MAJOR", "_MINOR", "_PATCH")) {
            String variable = "version" + part.toLowerCase(Locale.ROOT).replace('_', '.');
            values.put("VERSION" + part, CmakeText.quote(version.getOrDefault(variable, "")));
        }
        values.put("VERSION_STRING", CmakeText.quote(version.getOrDefault("version", "")));
        values.put("ROOT_DIR", one(Optional.of(library.prefix())));
        values.put("INCLUDE_DIR", one(library.includeDirs().stream().findFirst()));
        values.put(
                "INCLUDE_DIRS", linkedList(each -> each.includeDirs().stream().map(CmakeText::path)));
        values.put(
                "LIBRARY", CmakeText.list(library.libraries().stream().limit(1).map(file -> linkItem(port, file))));
        values.put(
                "LIBRARIES",
                CmakeText.list(port.linkOrder().stream()
                        .flatMap(each -> Stream.concat(
                                each.library().libraries().stream().map(file -> linkItem(each, file)),
                                linkFlags(each)))));
        List.of("LIBRARY_DIR", "LIB_DIR", "LIBDIR").forEach(name -> values.put(name, one(first.map(Path::getParent))));
        values.put(
                "LIBRARY_DIRS",
                linkedList(each -> each.realLibraries().stream().map(file -> CmakeText.folder(file.link()))));
        values.put(
                "DEFINITIONS",
                linkedList(each -> Stream.concat(
                        each.definitions().stream().map(item -> "-D" + item),
                        each.compileFlags().stream()
                                .filter(flag -> CompileFlags.suits(flag, true) && CompileFlags.suits(flag, false)))));
        library.libraries()
                .forEach(file -> values.put(word(file) + "_LIBRARY", CmakeText.list(Stream.of(linkItem(port, file)))));
        new TreeMap<>(library.capabilities())
                .forEach((name, has) -> values.put("HAS_" + constant(name), has ? "TRUE" : "FALSE"));
        new TreeMap<>(library.facts())
                .forEach((name, fact) -> values.putIfAbsent(constant(name), CmakeText.quote(fact)));
        for (String prefix : names.packages()) {
            text.append('\n');
            values.forEach((name, value) -> text.append("set(" + prefix + "_" + name + " " + value + ")\n"));
        }
    }

    /** The items of this library and of those below it, each once. */
    private String linkedList(Function<Library, Stream<String>> items) {
        return CmakeText.list(port.linkOrder().stream()
                .map(InstalledPort::library)
                .flatMap(items)
                .distinct());
    }

    private void fileTarget(LibraryFile file) {
        Map<String, String> properties = new LinkedHashMap<>();
        Path runtime = file.runtime();
        String kind = runtime == null ? "UNKNOWN" : "SHARED";
        properties.put(
                "IMPORTED_LOCATION", CmakeText.quote(runtime == null ? linkItem(port, file) : CmakeText.path(runtime)));
        if (runtime != null && port.need().triplet().isWindows()) {
            properties.put("IMPORTED_IMPLIB", CmakeText.quote(CmakeText.path(file.link())));
        } else if (runtime != null && file.soname() != null) {
            properties.put("IMPORTED_SONAME", CmakeText.quote(file.soname()));
        }
        define(target(file), kind, properties);
    }

    private void interfaceTarget(String name, List<LibraryFile> files) {
        Map<String, String> properties = new LinkedHashMap<>();
        properties.put(
                "INTERFACE_INCLUDE_DIRECTORIES",
                CmakeText.property(library.includeDirs().stream().map(CmakeText::path)));
        properties.put("INTERFACE_COMPILE_DEFINITIONS", CmakeText.property(library.definitions().stream()));
        if (!library.compileFlags().isEmpty()) {
            properties.put(
                    "INTERFACE_COMPILE_OPTIONS",
                    CmakeText.list(library.compileFlags().stream().map(CmakeDefinitions::option)));
        }
        properties.put(
                "INTERFACE_LINK_LIBRARIES",
                CmakeText.property(Stream.of(
                                files.stream().map(this::target),
                                port.dependencies().stream().map(CmakeDefinitions::target),
                                linkFlags(port))
                        .flatMap(Function.identity())));
        if (PkgConfigFile.mustKeepDependencies(port)) {
            properties.put("INTERFACE_LINK_OPTIONS", CmakeText.quote(PkgConfigFile.KEEP.replace("-Wl,", "LINKER:")));
        }
        define(name, "INTERFACE", properties);
    }

    /** The flag for the languages whose compilers take it. CMake drops a repeated word, so it stays joined to its argument. */
    private static String option(String flag) {
        String text = flag.chars()
                .mapToObj(c -> c == '$' ? "$<1:$>" : c == '>' ? "$<ANGLE-R>" : Character.toString(c))
                .collect(Collectors.joining());
        String languages = Stream.of(false, true)
                .filter(cxx -> CompileFlags.suits(flag, cxx))
                .map(cxx -> cxx ? "$<COMPILE_LANGUAGE:CXX>" : "$<COMPILE_LANGUAGE:C>")
                .collect(Collectors.joining(","));
        return "$<$<OR:" + languages + ">:" + text + ">";
    }

    private void define(String name, String kind, Map<String, String> properties) {
        text.append("\nif(NOT TARGET " + name + ")\n  add_library(" + name + " " + kind + " IMPORTED)\n");
        text.append("  set_target_properties(" + name + " PROPERTIES");
        properties.forEach((key, value) -> text.append("\n    " + key + " " + value));
        text.append(")\nendif()\n");
    }

    /** CMake takes each item as a flag or a library, so a framework must stay one item with its flag. */
    private static Stream<String> linkFlags(InstalledPort port) {
        List<String> items = new ArrayList<>();
        for (String flag : port.library().linkFlags()) {
            int last = items.size() - 1;
            items.add(last >= 0 && items.get(last).equals("-framework") ? items.remove(last) + " " + flag : flag);
        }
        return items.stream();
    }

    /** CMake puts the folder of each shared library on the run path. A linker script hides a stub from that. */
    private static boolean linksByScript(InstalledPort port, LibraryFile file) {
        return file.isStub() && port.need().triplet().isLinux();
    }

    private String linkItem(InstalledPort owner, LibraryFile file) {
        return CmakeText.path(linksByScript(owner, file) ? outputDir.resolve(script(owner, file)) : file.link());
    }

    private static String script(InstalledPort port, LibraryFile file) {
        return "cmake/ports/" + port.name() + "-" + word(file) + ".ld";
    }

    private static String target(InstalledPort port) {
        return "nativeports::" + port.name();
    }

    private String target(LibraryFile file) {
        return target(port) + "::" + word(file);
    }

    private static String word(LibraryFile file) {
        return file.name().replaceAll("[^A-Za-z0-9_.+-]", "_");
    }

    /** {@code commSplit} and {@code comm-split} both become {@code COMM_SPLIT}. */
    private static String constant(String name) {
        return NativeNames.upper(name.replaceAll("([a-z0-9])([A-Z])", "$1_$2"));
    }

    private static String one(Optional<Path> path) {
        return CmakeText.quote(path.map(CmakeText::path).orElse(""));
    }
}
