package dev.nativeports.select;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Reason;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.port.portfile.Portfile;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Why an optional port is disabled. {@link #headline} leaves out the detail that {@code plan} gives. */
public sealed interface DisabledReason extends Reason {
    default String headline() {
        return text();
    }

    /** The user does without the port, so its absence is no news. */
    sealed interface LeftOut extends DisabledReason {}

    record Named() implements LeftOut {
        @Override
        public String text() {
            return "nativeports.without names it";
        }
    }

    record NeedsLeftOut(String dependency) implements LeftOut {
        @Override
        public String text() {
            return "it needs " + dependency + ", which is left out";
        }
    }

    record Unneeded() implements LeftOut {
        @Override
        public String text() {
            return "only disabled ports need it";
        }
    }

    record NotOnPlatform(ResolvedPort.Unsupported why) implements DisabledReason {
        @Override
        public String text() {
            return why.text();
        }
    }

    record Underived(PortException failure) implements DisabledReason {
        @Override
        public String text() {
            return failure.what()
                    + failure.evidenceLines().stream()
                            .limit(1)
                            .map(line -> " (" + line.strip() + ")")
                            .collect(Collectors.joining());
        }

        @Override
        public String headline() {
            return failure.what();
        }

        @Override
        public List<Message> hints() {
            return failure.kind() == ErrorKind.TOOL_MISSING ? failure.hints() : List.of();
        }
    }

    record NoPortfile() implements DisabledReason {
        @Override
        public String text() {
            return "it has no " + Portfile.FILE_NAME;
        }
    }

    record NeedsAbsent(String dependency, DisabledReason cause) implements DisabledReason {
        @Override
        public String text() {
            return start() + cause.text();
        }

        @Override
        public String headline() {
            return start() + cause.headline();
        }

        @Override
        public List<Message> hints() {
            return cause.hints();
        }

        private String start() {
            return "it needs " + dependency + ", which is disabled: ";
        }
    }

    record NoCopy(Shortlist shortlist) implements DisabledReason {
        @Override
        public String text() {
            Stream<String> system = shortlist.systemHasNone() ? Stream.of("system: not found") : Stream.empty();
            return Stream.concat(system, shortlist.passedOver().stream().map(LibraryCopy.Rejected::firstLine))
                    .collect(Collectors.joining("; ", headline() + " (", ")"));
        }

        @Override
        public String headline() {
            return shortlist.lack();
        }

        @Override
        public List<Message> hints() {
            return shortlist.missingClient().map(Reason::hints).orElse(List.of());
        }
    }

    /** A build would stop at the port. Only goals that look further see this. */
    record Broken(PortException failure) implements DisabledReason {
        @Override
        public String text() {
            return failure.what();
        }
    }
}
