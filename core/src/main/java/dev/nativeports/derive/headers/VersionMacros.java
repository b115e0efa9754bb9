package dev.nativeports.derive.headers;

import dev.nativeports.derive.install.FuzzyNames;
import dev.nativeports.format.scan.HeaderFiles;
import dev.nativeports.format.scan.MacroNames;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.library.Library;
import dev.nativeports.port.portfile.ProbeSpec;
import dev.nativeports.probe.MachineInventory;
import dev.nativeports.store.Trees;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the macros in which headers state their library's version. */
public final class VersionMacros {
    private static final Pattern NAME = Pattern.compile("(?i)(?<!con|_in|_re|_di)version|major");

    /** The version, and the reading that finds it. */
    public record Found(String version, ProbeSpec.Reading reading) {}

    private VersionMacros() {}

    /**
     * The first macros that give the known version in full or, with none known, that bear the library's name.
     *
     * @param library the install, in whose first include folder the probe will look
     */
    public static Optional<Found> in(
            List<Path> headers,
            MachineInventory inventory,
            Library library,
            @Nullable String known,
            List<String> names) {
        Path base = HeaderFiles.real(library.includeDirs().get(0));
        for (Path header : headers.stream()
                .filter(file -> file.startsWith(base)
                        && !HeaderFiles.isMultiarch(base.relativize(file).getName(0)))
                .toList()) {
            Function<String, Optional<String>> macros = inventory.macros(header);
            List<List<String>> groups = MacroNames.in(inventory.text(header))
                    .filter(NAME.asPredicate())
                    .flatMap(VersionMacros::groups)
                    .toList();
            for (List<String> group : groups) {
                String value = group.stream()
                        .map(name -> macros.apply(name).orElse("?"))
                        .collect(Collectors.joining("."));
                boolean fits = known == null
                        ? names.stream()
                                        .anyMatch(name ->
                                                FuzzyNames.bare(group.get(0)).startsWith(FuzzyNames.bare(name)))
                                && !group.get(0).matches("(?i).*_(abi|api|so|min|protocol|format)_?(version|major).*")
                        : LibraryVersions.compare(value, known) == 0;
                if (fits && value.matches("[0-9]+([.][0-9]+)+([-+a-z][\\w.-]*)?")) {
                    List<String> elsewhere = header.equals(HeaderFiles.real(library.header()))
                            ? List.of()
                            : List.of(Trees.relative(base, header));
                    return Optional.of(new Found(value, ProbeSpec.Reading.ofMacros(group, elsewhere)));
                }
            }
        }
        return Optional.empty();
    }

    /** The sets of macros that one may belong to, the fullest first. */
    private static Stream<List<String>> groups(String name) {
        Optional<String> major =
                Stream.of("MAJOR", "Major", "major").filter(name::contains).findFirst();
        if (major.isEmpty()) {
            return Stream.of(List.of(name));
        }
        UnaryOperator<String> part = word -> name.replace(
                major.get(),
                switch (major.get()) {
                    case "MAJOR" -> word.toUpperCase(Locale.ROOT);
                    case "major" -> word.toLowerCase(Locale.ROOT);
                    default -> word;
                });
        return Stream.concat(
                Stream.of("Patch", "Micro", "Release", "Revision", "Patchlevel", "Patch_level", "Subminor")
                        .map(third -> List.of(name, part.apply("Minor"), part.apply(third))),
                Stream.of(List.of(name, part.apply("Minor"))));
    }
}
