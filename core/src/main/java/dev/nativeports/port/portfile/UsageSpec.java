package dev.nativeports.port.portfile;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names by which native projects know the library, beyond the port's own name, and what its Debian packages hold.
 *
 * @param cmakeNames further names for {@code find_package}, such as {@code GTest}; each is also a prefix of variables
 * @param cmakeTargets further imported targets, each with the libraries that it links, or none for all of them
 * @param cmakeComponents further names that {@code COMPONENTS} may ask for, and that every install has
 * @param cmakeSwitches further words for the {@code USE_} and {@code WITH_} switches, such as {@code REDIS}
 * @param pkgConfig further names for the pkg-config file; by default the probe's, when it has just one
 * @param movedEnvironment variables that tell a copy which was exported where it is; <code>${prefix}</code> is that folder
 * @param debianHeaders globs below {@code usr/include} that select the headers of the -dev package; by default all
 * @param debianFiles globs that add files such as plugins to the runtime package, by their path once installed
 */
public record UsageSpec(
        List<String> cmakeNames,
        Map<String, List<String>> cmakeTargets,
        List<String> cmakeComponents,
        List<String> cmakeSwitches,
        List<String> pkgConfig,
        Map<String, String> movedEnvironment,
        List<String> debianHeaders,
        List<String> debianFiles) {
    /** The file in a port's folder that holds the template of its usage page. */
    public static final String TEMPLATE = "usage";

    /** A portfile's section, or what a port with none gets. */
    public static UsageSpec of(@Nullable Portfile portfile) {
        UsageSpec given = portfile == null ? null : portfile.usage();
        return given != null
                ? given
                : new UsageSpec(List.of(), Map.of(), List.of(), List.of(), List.of(), Map.of(), List.of(), List.of());
    }

    /** Every name of the port's pkg-config file, its own first. */
    public List<String> pkgConfigNames(String port, ProbeSpec probe) {
        // Several names in the probe are rival implementations, and we must not pass for one that this is not.
        List<String> others = pkgConfig.isEmpty() && probe.pkgConfig().size() == 1 ? probe.pkgConfig() : pkgConfig;
        return Stream.concat(Stream.of(port), others.stream())
                .filter(PortfileRules.NATIVE_NAME::accepts)
                .distinct()
                .toList();
    }

    /** Refuses a name that must not reach CMake code or a path. */
    public void requireNames(String port) {
        require(port, "cmakeNames", cmakeNames, PortfileRules.NATIVE_NAME);
        require(port, "cmakeTargets", cmakeTargets.keySet(), PortfileRules.CMAKE_TARGET);
        require(port, "cmakeSwitches", cmakeSwitches, PortfileRules.NATIVE_NAME);
        require(port, "pkgConfig", pkgConfig, PortfileRules.NATIVE_NAME);
    }

    private static void require(String port, String field, Collection<String> names, TextRule rule) {
        for (String name : names) {
            if (!rule.accepts(name)) {
                throw new PortException(
                                ErrorKind.INVALID_MANIFEST,
                                port + "/" + Portfile.FILE_NAME + ": '" + name + "' in usage." + field
                                        + " is not a name")
                        .hint("use letters, digits and _ . + -");
            }
        }
    }
}
