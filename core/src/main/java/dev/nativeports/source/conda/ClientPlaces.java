package dev.nativeports.source.conda;

import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Machine;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Where the installers of conda clients put them. An IDE or a service often has a PATH with none of these. */
final class ClientPlaces {
    /** The folders of the distributions that come with conda, as their installers name them. */
    private static final List<String> DISTRIBUTIONS = List.of("miniforge3", "mambaforge", "miniconda3", "anaconda3");

    private static final List<String> CASKS = List.of("miniforge", "mambaforge", "miniconda");

    private final Machine machine;
    private final Triplet host;

    ClientPlaces(Machine machine, Triplet host) {
        this.machine = machine;
        this.host = host;
    }

    /** The files that may be the client of that name, the user's own before the machine's. */
    Stream<Path> of(String name) {
        return host.isWindows()
                ? onWindows().map(folder -> folder.resolve(name + ".exe"))
                : onUnix().map(folder -> folder.resolve(name));
    }

    private Stream<Path> onUnix() {
        Stream<Path> prefixes = all(
                named("MAMBA_ROOT_PREFIX", "CONDA", "PIXI_HOME"),
                below(named("HOME"), List.of(".local", ".pixi", "micromamba")),
                named("HOME"),
                below(named("HOME"), DISTRIBUTIONS),
                host.isMac() ? below(below(named("HOME"), List.of("opt")), DISTRIBUTIONS) : Stream.empty(),
                homebrew(),
                host.isMac()
                        ? below(
                                homebrew(),
                                CASKS.stream()
                                        .map("Caskroom/%s/base"::formatted)
                                        .toList())
                        : Stream.of(machine.systemPath("/opt/conda")),
                below(Stream.of(machine.systemPath("/opt")), DISTRIBUTIONS));
        return below(prefixes, List.of("bin"));
    }

    /** On Linux {@code /usr/local} is no such place: every PATH has it, unless someone took it out. */
    private Stream<Path> homebrew() {
        Stream<String> usual =
                host.isMac() ? Stream.of("/opt/homebrew", "/usr/local") : Stream.of("/home/linuxbrew/.linuxbrew");
        return all(named("HOMEBREW_PREFIX"), usual.map(machine::systemPath));
    }

    private Stream<Path> onWindows() {
        Stream<Path> prefixes = all(
                named("MAMBA_ROOT_PREFIX", "CONDA"),
                below(named("USERPROFILE", "LOCALAPPDATA", "ProgramData"), DISTRIBUTIONS));
        return all(
                below(named("PIXI_HOME"), List.of("bin")),
                below(named("LOCALAPPDATA"), List.of("micromamba", "pixi/bin", "Microsoft/WinGet/Links")),
                below(named("USERPROFILE"), List.of(".local/bin", ".pixi/bin", "scoop/shims")),
                below(prefixes, List.of("Library/bin", "Scripts")));
    }

    private Stream<Path> named(String... variables) {
        return Stream.of(variables).flatMap(variable -> machine.envPath(variable).stream());
    }

    private static Stream<Path> below(Stream<Path> folders, List<String> names) {
        return folders.flatMap(folder -> names.stream().map(folder::resolve));
    }

    @SafeVarargs
    private static Stream<Path> all(Stream<Path>... parts) {
        Stream<Path> joined = Stream.empty();
        for (Stream<Path> part : parts) {
            joined = Stream.concat(joined, part);
        }
        return joined;
    }
}
