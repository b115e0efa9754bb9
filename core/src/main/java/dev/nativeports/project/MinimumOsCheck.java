package dev.nativeports.project;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.SymbolVersion;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.library.PrivateNames;
import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import dev.nativeports.ship.Bundler;
import dev.nativeports.ship.FileSet;
import dev.nativeports.ship.LoadedLibraries;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Says where a jar needs a newer glibc or macOS than its {@link Target} stands for. */
final class MinimumOsCheck {
    private MinimumOsCheck() {}

    static List<String> warnings(Triplet target, Bundler.Payload payload) {
        return target.isMac() ? macOs(target, payload.files()) : glibc(payload.symbolFloors());
    }

    private static List<String> glibc(Map<String, List<String>> floorsByPort) {
        SymbolVersion promised = new SymbolVersion("GLIBC", Target.GLIBC);
        List<String> warnings = new ArrayList<>();
        floorsByPort.forEach((port, floors) -> floors.stream()
                .flatMap(floor -> SymbolVersion.parse(floor).stream())
                .filter(floor -> floor.isAbove(promised))
                .forEach(floor -> warnings.add(port + " needs glibc " + floor.number() + " and not only " + Target.GLIBC
                        + ", since its library was built so")));
        return warnings;
    }

    private static List<String> macOs(Triplet target, FileSet files) {
        Map<String, Set<String>> byVersion = new TreeMap<>(LibraryVersions::compare);
        for (Path file : files.files().values()) {
            if (Binaries.isBinary(file)) {
                Binaries.oldestMacOs(file, target.architecture())
                        .filter(version -> !LibraryVersions.atLeast(Target.MACOS, version))
                        .ifPresent(version -> byVersion
                                .computeIfAbsent(version, none -> new TreeSet<>())
                                .add(PrivateNames.original(LoadedLibraries.name(file))));
            }
        }
        return byVersion.entrySet().stream()
                .map(each -> "the jar needs macOS " + each.getKey() + " and not only " + Target.MACOS
                        + ", since these were built so: " + String.join(", ", each.getValue()))
                .toList();
    }
}
