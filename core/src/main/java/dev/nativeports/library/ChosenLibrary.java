package dev.nativeports.library;

import dev.nativeports.port.portfile.Portfile;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The library that was chosen for a dependency, which a dependent port's library must fit.
 *
 * @param library absent in a plan whose fallback is not installed yet
 * @param drivers those of its port, and of the ports below that
 */
public record ChosenLibrary(
        String name, @Nullable String version, @Nullable Library library, List<String> drivers) {
    public static ChosenLibrary of(InstalledPort port) {
        return new ChosenLibrary(
                port.name(),
                port.library().version(),
                port.library(),
                drivers(
                        port.need().portfile(),
                        port.allDependencies().stream().map(ChosenLibrary::of).toList()));
    }

    /** The drivers of a port and of these dependencies. */
    public static List<String> drivers(Portfile portfile, Collection<ChosenLibrary> dependencies) {
        return Stream.concat(
                        portfile.drivers().stream(), dependencies.stream().flatMap(below -> below.drivers().stream()))
                .distinct()
                .toList();
    }
}
