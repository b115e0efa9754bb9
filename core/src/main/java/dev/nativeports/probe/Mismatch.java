package dev.nativeports.probe;

import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.diagnostic.Reason;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.format.version.VersionRange;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Linkage;
import dev.nativeports.port.LibraryPin;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Why a complete install of a library does not meet the requirement. */
public sealed interface Mismatch extends Reason {

    /** Why a version, which may be unknown, is not one that the requests and the lock file allow. */
    static Optional<Mismatch> ofVersion(LibraryNeed need, @Nullable String version) {
        String minimum = need.minimum();
        LibraryPin pin = need.pin();
        if (minimum != null && !VersionRange.from(minimum).contains(version)) {
            return Optional.of(new TooOld(version, minimum));
        } else if (!need.range().contains(version)) {
            return Optional.of(new OutOfRange(
                    version,
                    new VersionRange(null, need.range().below(), need.range().version())));
        } else if (pin != null && (version == null || !LibraryVersions.agree(version, pin.version()))) {
            return Optional.of(new NotLocked(version, pin.version()));
        }
        return Optional.empty();
    }

    record OutOfRange(@Nullable String version, VersionRange range) implements Mismatch {
        @Override
        public String text() {
            return (version == null
                            ? "its version is unknown, so it cannot meet"
                            : "version " + version + " does not meet")
                    + " the request's " + range;
        }
    }

    record NotLocked(@Nullable String version, String locked) implements Mismatch {
        @Override
        public String text() {
            return "its version is " + Objects.requireNonNullElse(version, "unknown") + ", and the lock file has "
                    + locked;
        }

        @Override
        public List<Message> hints() {
            return List.of(Message.of("to lock what this machine can have, run ", Hint.run("lock")));
        }
    }

    record TooOld(@Nullable String version, String minimum) implements Mismatch {
        @Override
        public String text() {
            return version == null
                    ? "its version is unknown, so it cannot meet the minimum " + minimum
                    : "version " + version + " is older than the minimum " + minimum;
        }
    }

    /** A variable pins another version. It is not named for a fallback that is not installed yet. */
    record NotPinned(
            @Nullable String version, String pin, @Nullable String variable) implements Mismatch {
        @Override
        public String text() {
            return variable == null
                    ? "version " + version + " is not the pinned version " + pin
                    : "its version is " + Objects.requireNonNullElse(version, "unknown") + ", but " + variable + "="
                            + pin + " pins it";
        }
    }

    /** It does not go with the copy that was chosen for a dependency, and might go with another. */
    sealed interface WithDependency extends Mismatch {
        String dependency();
    }

    /** With {@code major}, only the first part of the versions was compared. */
    record BuiltForAnother(@Nullable String version, String dependency, String builtFor, String chosen, boolean major)
            implements WithDependency {
        @Override
        public String text() {
            return about(version) + "it was built for " + dependency + " " + builtFor + ", but the chosen " + dependency
                    + " is " + chosen + (major ? ", another major version" : "");
        }
    }

    record AnotherSoname(@Nullable String version, String dependency, String needed, String chosen)
            implements WithDependency {
        @Override
        public String text() {
            return about(version) + "it needs " + needed + ", but the chosen " + dependency + " has " + chosen;
        }
    }

    record AnotherLinkage(Linkage wanted, Path file) implements Mismatch {
        @Override
        public String text() {
            return wanted.id() + " linkage is wanted, but it has only the "
                    + (wanted == Linkage.STATIC ? "shared" : "static") + " library " + file;
        }
    }

    record AnotherFact(String fact, String found, String feature, String needed) implements Mismatch {
        @Override
        public String text() {
            return "its " + fact + " is " + found + ", but the feature " + feature + " needs " + needed;
        }
    }

    record LacksFeature(String feature, Reason cause) implements Mismatch {
        @Override
        public String text() {
            return "it lacks the feature " + feature + ": " + cause.text();
        }
    }

    private static String about(@Nullable String version) {
        return version == null ? "" : "version " + version + ": ";
    }
}
