package dev.nativeports.bind.api;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.c.Declaration;
import dev.nativeports.format.c.TranslationUnit;
import dev.nativeports.format.scan.Definition;
import dev.nativeports.format.scan.Directive;
import dev.nativeports.format.scan.Include;
import dev.nativeports.format.scan.StandardHeaders;
import dev.nativeports.format.scan.SystemHeaders;
import dev.nativeports.library.BuildMacros;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Hashes;
import dev.nativeports.toolchain.CompileFlags;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The headers that a port's bindings can depend on. They are found by following {@code #include} lines whatever their
 * conditions, with no preprocessor, so that a machine with no compiler can work out the cache key.
 */
public final class Headers {
    private final Machine machine;
    private final List<String> names;
    private final List<Path> folders = new ArrayList<>();
    private final Map<Path, Header> found = new LinkedHashMap<>();
    private final List<String> hashes = new ArrayList<>();
    private final Set<Path> foreign = new HashSet<>();
    private final Set<Path> foreignFolders = new HashSet<>();
    private final List<String> macrosOfTheBuild;
    private final Set<String> overruled = new HashSet<>();

    /**
     * A header that was reached.
     *
     * @param file as it was found, since what it includes is sought beside a link and not beside its target
     * @param group the first part of the name that it was included by
     * @param certain whether it is the library's by name or place, whatever it declares
     */
    private record Header(
            Path file,
            String group,
            boolean certain,
            @Nullable Header includer) {}

    /** Follows the includes of {@code names}, up to the system's headers and those of the port's dependencies. */
    public Headers(Machine machine, InstalledPort port, List<String> names, List<Headers> dependencies) {
        this.machine = machine;
        this.names = names;
        macrosOfTheBuild = BuildMacros.of(port.library().prefix(), machine::text).definitions().stream()
                .map(CompileFlags::macroName)
                .toList();
        for (Path folder : port.library().includeDirs()) {
            folders.add(folder);
            folders.add(folder.resolve(port.need().port().triplet().gnuTarget()));
        }
        for (Headers dependency : dependencies) {
            foreign.addAll(dependency.found.keySet());
            foreignFolders.addAll(dependency.folders);
        }
        Deque<Header> waiting = new ArrayDeque<>();
        for (String name : names) {
            Optional<Path> file = locate(name, folders);
            boolean last = name.equals(names.get(names.size() - 1));
            boolean marker = port.library().header().endsWith(name);
            if (last
                    || marker
                    || !(SystemHeaders.includes(name)
                            || StandardHeaders.contains(name)
                            || (file.isEmpty() && !dependencies.isEmpty()))) {
                waiting.add(new Header(file.orElseThrow(() -> missing(port, name)), group(name), true, null));
            }
        }
        for (String name : new CompileFlags(port.library().compileFlags()).forcedHeaders()) {
            if (!SystemHeaders.includes(name)) {
                locate(name, folders).ifPresent(file -> waiting.add(new Header(file, group(name), true, null)));
            }
        }
        while (!waiting.isEmpty()) {
            Header header = waiting.removeFirst();
            if (found.putIfAbsent(real(header.file().toFile()), header) == null) {
                follow(header, waiting);
            }
        }
    }

    /** The names to include, in order. */
    public List<String> names() {
        return names;
    }

    /** The macros for which the headers have a default, and to which the library's build gave a value. */
    Set<String> overruled() {
        return overruled;
    }

    /** A hash of what the headers hold, wherever they are. */
    public String contentHash() {
        return Hashes.sha256(hashes.stream().sorted().collect(Collectors.joining("\n")));
    }

    /**
     * The files of a translation unit that are the library's own, as the preprocessor names them. Headers that are not
     * certainly so count unless their group declares functions and the library exports none of them.
     */
    Set<String> own(TranslationUnit unit, Exports exports) {
        Map<String, Header> included = new HashMap<>();
        for (String file : unit.files()) {
            Optional.ofNullable(found.get(real(new File(file)))).ifPresent(header -> included.put(file, header));
        }
        Map<String, Boolean> exporting = new HashMap<>();
        for (Declaration declaration : unit.declarations().values()) {
            Header header = included.get(declaration.origin().file());
            if (header != null && declaration.isFunction() && !declaration.defined()) {
                exporting.merge(header.group(), exports.has(declaration), Boolean::logicalOr);
            }
        }
        included.values().removeIf(header -> !isOwn(header, exporting));
        return included.keySet();
    }

    /** Every header that may be included, by its real path. */
    public List<String> files() {
        return found.keySet().stream().map(Path::toString).toList();
    }

    /** Those of {@link #files} that have the name of one of another port's. A package may come with a copy of those that it needs. */
    public Set<String> copiesOf(Headers other) {
        Set<Path> theirs = other.found.values().stream().flatMap(other::namesOf).collect(Collectors.toSet());
        return found.entrySet().stream()
                .filter(header -> header.getValue().includer() != null
                        && namesOf(header.getValue()).anyMatch(theirs::contains))
                .map(header -> header.getKey().toString())
                .collect(Collectors.toSet());
    }

    /** A name with no folder, such as {@code config.h}, may be anyone's. */
    private Stream<Path> namesOf(Header header) {
        Path file = header.file().normalize();
        return folders.stream()
                .filter(file::startsWith)
                .map(folder -> folder.relativize(file))
                .filter(name -> name.getNameCount() > 1);
    }

    /**
     * Those of {@link #files} that are a C++ library's own. Many another has only headers, so one that is not certainly the
     * library's counts only if that exports a function of its group.
     *
     * @param exporting by a header that declares functions, whether the library exports any
     * @param isAlone whether no other library shares its folders
     */
    public Set<String> ownInCpp(Map<String, Boolean> exporting, boolean isAlone) {
        Set<String> groups = found.entrySet().stream()
                .filter(header -> exporting.getOrDefault(header.getKey().toString(), false))
                .map(header -> header.getValue().group())
                .collect(Collectors.toSet());
        return found.entrySet().stream()
                .filter(header -> isAlone
                        || header.getValue().certain()
                        || groups.contains(header.getValue().group()))
                .map(header -> header.getKey().toString())
                .collect(Collectors.toSet());
    }

    /** The files of a translation unit that are the headers of the port's dependencies. */
    Set<String> ofDependencies(TranslationUnit unit) {
        return unit.files().stream()
                .filter(file -> foreign.contains(real(new File(file))))
                .collect(Collectors.toSet());
    }

    private boolean isOwn(Header header, Map<String, Boolean> exporting) {
        Header includer = header.includer();
        if (header.certain() || includer == null) {
            return true;
        }
        Boolean exports = exporting.get(header.group());
        return exports != null
                ? exports
                : foreignFolders.stream()
                                .noneMatch(
                                        folder -> real(header.file().toFile()).startsWith(real(folder.toFile())))
                        && isOwn(includer, exporting);
    }

    private void follow(Header header, Deque<Header> waiting) {
        byte[] content = Io.get("read " + header.file(), () -> Files.readAllBytes(header.file()));
        hashes.add(header.file().getFileName() + " " + Hashes.sha256(content));
        String text = new String(content, StandardCharsets.ISO_8859_1);
        if (!macrosOfTheBuild.isEmpty()) {
            Directive.in(text)
                    .flatMap(line -> Definition.of(line).stream())
                    .map(Definition::name)
                    .filter(macrosOfTheBuild::contains)
                    .forEach(overruled::add);
        }
        for (Include include : Include.possiblyIn(text)) {
            String name = include.name();
            Optional<Path> beside = include.quoted()
                    ? locate(name, List.of(header.file().resolveSibling("")))
                            .filter(file -> !SystemHeaders.includes(name)
                                    || !Files.exists(header.file().resolveSibling("stdio.h")))
                    : Optional.empty();
            Optional<Path> file =
                    beside.or(() -> SystemHeaders.includes(name) ? Optional.empty() : locate(name, folders));
            if (file.isPresent() && !foreign.contains(real(file.get().toFile()))) {
                String group = beside.isPresent() ? header.group() : group(name);
                boolean certain = header.certain()
                        && (beside.isPresent()
                                || names.stream().anyMatch(own -> group(own).equals(group)));
                Header next = new Header(file.get(), group, certain, header);
                if (certain) {
                    waiting.addFirst(next);
                } else {
                    waiting.addLast(next);
                }
            }
        }
    }

    private Optional<Path> locate(String name, List<Path> places) {
        return places.stream()
                .map(place -> place.resolve(name))
                .filter(machine::isFile)
                .findFirst();
    }

    private static String group(String name) {
        return name.split("[/._-]", -1)[0].toLowerCase(Locale.ROOT);
    }

    /** A {@code File}, since a preprocessor also names things such as {@code <built-in>} that are no valid path. */
    private static Path real(File file) {
        try {
            return file.toPath().toRealPath();
        } catch (IOException | InvalidPathException e) {
            return Path.of("-");
        }
    }

    private static PortException missing(InstalledPort port, String name) {
        return new PortException(ErrorKind.BINDINGS_FAILED, "the header " + name + " of " + port.name() + " is missing")
                .evidence("it is in none of " + port.library().includeDirs())
                .hint("install the library's development files, or correct bindings.headers in the portfile");
    }
}
