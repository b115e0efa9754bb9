package dev.nativeports.probe;

import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Reason;
import dev.nativeports.platform.Triplet;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Why the files in a location are not a complete install that this target can use. */
public sealed interface InstallDefect extends Reason {

    record NoFolder(boolean isFile) implements InstallDefect {
        @Override
        public String text() {
            return isFile ? "it is a file, not a folder" : "it does not exist";
        }
    }

    record NoFile(String name) implements InstallDefect {
        @Override
        public String text() {
            return "it has no " + name;
        }
    }

    record NoPkgConfig(String name) implements InstallDefect {
        @Override
        public String text() {
            return "it has no " + name + ".pc to name its libraries";
        }
    }

    record NoLibrary(Path header, @Nullable String version, String name, Triplet target, List<Path> folders)
            implements InstallDefect {
        @Override
        public String text() {
            return "it has " + header + inBrackets(version) + " but no library " + name + " for " + target + " in "
                    + folders.stream().map(Path::toString).collect(Collectors.joining(", "));
        }
    }

    record NoHeader(Path library, @Nullable String version, String header) implements InstallDefect {
        @Override
        public String text() {
            return "runtime only: it has " + library + inBrackets(version) + " but no header " + header;
        }
    }

    record NoStub(String name, String soname) implements InstallDefect {
        @Override
        public String text() {
            return "it has no stubs/" + name + " to link with, and the system has no " + soname;
        }
    }

    record NoDll(Path importLibrary, String name, List<Path> folders) implements InstallDefect {
        @Override
        public String text() {
            return importLibrary + " stands for " + name + ", which is in none of " + folders;
        }
    }

    record IncompleteHeaders(Path header, String include) implements InstallDefect {
        @Override
        public String text() {
            return "its headers are incomplete: " + header + " includes " + include + ", which is missing";
        }
    }

    record Incoherent(String subject, Path one, String oneSays, Path other, String otherSays) implements InstallDefect {
        @Override
        public String text() {
            return "its files do not belong together: " + one + " has " + subject + " " + oneSays + ", but " + other
                    + " has " + otherSays;
        }
    }

    record BrokenLink(Path file) implements InstallDefect {
        @Override
        public String text() {
            return file + " is a link to a file that is missing";
        }
    }

    record Stub(Path file) implements InstallDefect {
        @Override
        public String text() {
            return file + " is a stub, which serves linking only";
        }
    }

    record NotALibrary(Path file) implements InstallDefect {
        @Override
        public String text() {
            return file + " is not a library";
        }
    }

    record AnotherPlatform(Path file, String difference) implements InstallDefect {
        @Override
        public String text() {
            return file + " " + difference;
        }
    }

    record NotPositionIndependent(Path archive, String evidence) implements InstallDefect {
        @Override
        public String text() {
            return archive + " is not position-independent (" + evidence + "), so it cannot go into a JNI library";
        }
    }

    record UnmetSoname(Path file, String soname, Triplet target) implements InstallDefect {
        @Override
        public String text() {
            return file + " cannot be loaded: it needs " + soname + ", which was not found for " + target;
        }
    }

    record UnmetSymbols(Path file, List<String> versions, Path provider, boolean loadedByJvm) implements InstallDefect {
        @Override
        public String text() {
            return file + " cannot be loaded: it needs " + String.join(", ", versions) + ", which " + provider
                    + " lacks"
                    + (loadedByJvm ? "; the JVM loads that copy first, unless LD_PRELOAD names a newer one" : "");
        }
    }

    record Unreadable(PortException failure) implements InstallDefect {
        @Override
        public String text() {
            return failure.what() + ": " + String.join("; ", failure.evidenceLines());
        }
    }

    private static String inBrackets(@Nullable String version) {
        return version == null ? "" : " (version " + version + ")";
    }
}
