package dev.nativeports.platform;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A platform that the parameter {@code targets} can name. Unlike a triplet it says nothing of linkage or compilers. */
public enum Target {
    X64_LINUX("x64-linux-dynamic"),
    ARM64_LINUX("arm64-linux-dynamic"),
    X64_LINUX_MUSL("x64-linux-musl-dynamic"),
    X64_WINDOWS("x64-mingw-dynamic"),
    X64_OSX("x64-osx-dynamic"),
    ARM64_OSX("arm64-osx-dynamic");

    /** The oldest glibc that the Linux targets are built for. */
    public static final String GLIBC = "2.17";

    /** The oldest macOS that its targets are built for. */
    public static final String MACOS = "11.0";

    private final String triplet;

    Target(String triplet) {
        this.triplet = triplet;
    }

    public static Target parse(String name) {
        List<String> names = Stream.of(values()).map(Target::id).toList();
        if (!names.contains(name)) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "'" + name + "' in targets is not a platform")
                    .evidence("there are " + String.join(", ", names))
                    .hint(Nearest.to(name, names)
                            .map(near -> "did you mean " + near + "?")
                            .map(Message::of)
                            .orElse(Message.of(
                                    "for any other, build with ",
                                    Hint.option("triplet"),
                                    " and ",
                                    Hint.option("portable"))));
        }
        return values()[names.indexOf(name)];
    }

    public static Target of(Triplet triplet) {
        return Stream.of(values())
                .filter(target -> target.triplet.equals(triplet.name()))
                .findFirst()
                .orElseThrow();
    }

    /** The same targets with no repeats, and first the one that runs on this machine, if any does. */
    public static List<Target> hostFirst(List<Target> targets) {
        return targets.stream()
                .distinct()
                .sorted(Comparator.comparing(
                                (Target target) -> !target.triplet().runsOn(Triplet.host()))
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public Triplet triplet() {
        return Triplet.parse(triplet);
    }
}
