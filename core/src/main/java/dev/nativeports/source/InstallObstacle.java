package dev.nativeports.source;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Reason;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.SourceKind;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Why an entry cannot be installed here. */
public sealed interface InstallObstacle extends Reason {

    /** With {@code elsewhere}, the port has such entries for other targets or features. */
    record NoEntry(SourceKind source, Triplet target, boolean elsewhere) implements InstallObstacle {
        @Override
        public String text() {
            return "the port has no " + source.id() + " source" + (elsewhere ? " for " + target : "");
        }
    }

    record NoLinkage(Linkage wanted) implements InstallObstacle {
        @Override
        public String text() {
            return "it has no " + wanted.id() + " library";
        }
    }

    /** The machine's glibc is older, or it has musl and none is {@code found}. */
    record NeedsGlibc(String needed, @Nullable String found) implements InstallObstacle {
        @Override
        public String text() {
            return "it needs glibc " + needed + ", and this machine has " + Objects.requireNonNullElse(found, "musl");
        }

        @Override
        public List<Message> hints() {
            return List.of(Message.of("build from source instead, with ", Hint.option("sources", "system,build")));
        }
    }

    record NeedsDriver(Portfile.Driver driver, String needed, String found) implements InstallObstacle {
        @Override
        public String text() {
            return "it needs " + driver.name() + " " + needed + " or newer, and this machine has " + found;
        }

        @Override
        public List<Message> hints() {
            return List.of(Message.of("update the driver, or to build for a machine that has another, set "
                    + driver.variable() + "=" + needed));
        }
    }

    /** The entry's binaries are for glibc, and the target has musl. */
    record ForGlibc(Triplet target) implements InstallObstacle {
        @Override
        public String text() {
            return "its binaries are for glibc, and " + target + " has musl";
        }

        @Override
        public List<Message> hints() {
            return List.of(
                    Message.of("for musl a port needs the build source, or an archive whose platform says musl"));
        }
    }

    record LicenceNotAccepted(Portfile.Eula eula) implements InstallObstacle {
        @Override
        public String text() {
            return "it is under the " + eula.name() + ", which you have not accepted";
        }

        @Override
        public List<Message> hints() {
            return List.of(Message.of(
                    "read " + eula.url() + " and accept it with ", Hint.option("acceptLicenses", eula.id())));
        }
    }

    /** {@code tool} is the name of what runs the build. */
    record Offline(String tool, List<String> missing) implements InstallObstacle {
        @Override
        public boolean isOffline() {
            return true;
        }

        @Override
        public String text() {
            return tool + " is offline, and the cache lacks " + String.join(", ", missing);
        }

        @Override
        public List<Message> hints() {
            return List.of(Message.of("run once without ", Hint.Term.OFFLINE_SWITCH));
        }
    }

    /** The plugin pins no build of a tool for this kind of machine. */
    record NotPinned(String tool, Triplet host) implements InstallObstacle {
        @Override
        public String text() {
            return "no build of it is pinned for " + host.architecture() + "-" + host.system();
        }

        @Override
        public List<Message> hints() {
            return List.of(Message.of("put " + tool + " on the PATH"));
        }
    }

    /** A program that only some distributions have, so that there is nothing to install. */
    record NotOnPath(String program) implements InstallObstacle {
        @Override
        public String text() {
            return program + " is not on the PATH";
        }
    }

    /** The source needs a client that any machine can get. An error that this alone would mend names it first. */
    record NoClient(
            SourceKind source,
            String text,
            List<Message> hints,
            @Nullable String compiler) implements InstallObstacle {
        /** The same, where the client would fetch only the compiler of a source build. */
        public NoClient forCompiler(String name) {
            Message other = Message.of(
                    "or put " + name + " on the PATH, or use this machine's compilers: ",
                    Hint.option("toolchain", "system"));
            return new NoClient(
                    source,
                    "it is compiled with " + name + ", and " + text,
                    Stream.concat(hints.stream(), Stream.of(other)).toList(),
                    name);
        }

        public String headline() {
            return "no " + source.id() + " client was found";
        }

        /** The error of a step that has no other way. */
        public PortException failure() {
            PortException failure = new PortException(ErrorKind.TOOL_MISSING, headline()).evidence(text);
            hints.forEach(failure::hint);
            return failure;
        }
    }

    /** The packages are what to install in order to get the programs. */
    record NoBuildTools(String port, List<String> programs, List<String> packages) implements InstallObstacle {
        @Override
        public String text() {
            return "building needs what is not on the PATH: " + String.join(", ", programs);
        }

        @Override
        public List<Message> hints() {
            return List.of(Message.of("install "
                    + String.join(packages.stream().anyMatch(one -> one.contains(" or ")) ? ", and " : ", ", packages)
                    + " to build " + port + " from source"));
        }
    }
}
