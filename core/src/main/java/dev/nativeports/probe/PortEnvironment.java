package dev.nativeports.probe;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Linkage;
import dev.nativeports.port.portfile.ProbeSpec;
import dev.nativeports.process.Machine;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The environment variables that affect one port: those that it declares, then those that every port has. */
final class PortEnvironment {
    private static final Set<String> FALSE = Set.of("0", "off", "no", "false", "n");

    private final Machine machine;
    private final LibraryNeed need;
    private final ProbeSpec.Variables names;

    /** A variable that is set. */
    record Setting(String name, String value, Machine machine) {
        Path path() {
            return WatchedFiles.path(Path.of(""), value)
                    .map(path -> machine.absolute(path).normalize())
                    .orElseThrow(() -> new PortException(ErrorKind.WRONG_LOCATION, this + " is not a path")
                            .hint("correct the variable, or unset it"));
        }

        @Override
        public String toString() {
            return name + "=" + value;
        }
    }

    PortEnvironment(Machine machine, LibraryNeed need) {
        this.machine = machine;
        this.need = need;
        ProbeSpec.Variables own = Objects.requireNonNullElse(
                need.portfile().probe().variables(),
                new ProbeSpec.Variables(List.of(), List.of(), List.of(), List.of(), List.of()));
        String lower = need.name().replace('-', '_');
        String upper = lower.toUpperCase(Locale.ROOT);
        names = new ProbeSpec.Variables(
                join(own.root(), upper + "_ROOT", upper + "_ROOT_DIR", lower + "_ROOT"),
                join(own.include(), upper + "_INCLUDE_DIR"),
                join(own.library(), upper + "_LIB_DIR", upper + "_LIBRARY"),
                own.version(),
                join(own.useStatic(), "USE_STATIC_" + upper));
    }

    Optional<Setting> root() {
        return first(names.root());
    }

    Optional<Setting> include() {
        return first(names.include());
    }

    Optional<Setting> library() {
        return first(names.library());
    }

    /** The variables that fix the location. */
    List<Setting> locations() {
        return Stream.of(root(), include(), library()).flatMap(Optional::stream).toList();
    }

    Optional<Setting> pin() {
        Optional<Setting> pin = first(names.version());
        if (pin.isPresent() && LibraryVersions.parts(pin.get().value()).isEmpty()) {
            throw new PortException(ErrorKind.INVALID_REQUEST, pin.get() + " is not a version")
                    .hint("set it to the version of " + need.name() + " that you want, or unset it");
        }
        return pin;
    }

    /** The linkage that the user asked for, as opposed to the triplet's. */
    Optional<Linkage> requestedLinkage() {
        return Optional.ofNullable(need.linkage())
                .or(() -> first(names.useStatic())
                        .filter(setting -> !FALSE.contains(setting.value().toLowerCase(Locale.ROOT)))
                        .map(setting -> Linkage.STATIC));
    }

    Linkage linkage() {
        return requestedLinkage().orElse(need.triplet().linkage());
    }

    /** Every variable, with its value when it is set. */
    List<ProbeResult.Variable> describe() {
        return Stream.of(names.root(), names.include(), names.library(), names.version(), names.useStatic())
                .flatMap(List::stream)
                .map(name -> new ProbeResult.Variable(name, machine.env(name).orElse(null)))
                .toList();
    }

    private Optional<Setting> first(List<String> candidates) {
        return candidates.stream()
                .flatMap(name -> machine.env(name).map(value -> new Setting(name, value.strip(), machine)).stream())
                .findFirst();
    }

    private static List<String> join(List<String> declared, String... standard) {
        return Stream.concat(declared.stream(), Stream.of(standard)).distinct().toList();
    }
}
