package dev.nativeports.usage;

import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.UsageSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every name by which a native project may ask for a port.
 *
 * @param packages the spellings for {@code find_package} and for variables, the most usual first
 * @param targets imported targets with the libraries that each links, where none means all
 */
record NativeNames(
        String port,
        List<String> packages,
        Map<String, List<String>> targets,
        List<String> switches,
        List<String> pkgConfig) {

    static NativeNames of(String port, @Nullable Portfile portfile) {
        UsageSpec spec = UsageSpec.of(portfile);
        spec.requireNames(port);

        List<String> packages = Stream.concat(spec.cmakeNames().stream(), Stream.of(port))
                .flatMap(name -> Stream.of(name, upper(name)))
                .distinct()
                .toList();
        Map<String, List<String>> targets = new LinkedHashMap<>(spec.cmakeTargets());
        targets.putIfAbsent(port + "::" + port, List.of());
        List<String> switches = Stream.concat(Stream.of(port), spec.cmakeSwitches().stream())
                .flatMap(word -> Stream.of("USE_" + upper(word), "WITH_" + upper(word)))
                .distinct()
                .toList();
        List<String> pkgConfig = portfile == null ? List.of(port) : spec.pkgConfigNames(port, portfile.probe());
        return new NativeNames(port, packages, targets, switches, pkgConfig);
    }

    /** The names of the config files, which CMake looks up in lower case whatever the spelling. */
    List<String> configs() {
        return packages.stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
    }

    /** A name as CMake projects write it in variables. */
    static String upper(String name) {
        return name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_");
    }
}
