package dev.nativeports.library;

import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Says why a licence keeps something out of the binary cache. */
public final class SharingRule {
    private final LibraryLicences licences;
    private final List<String> shareBindings;
    private final List<String> shareLibraries;

    /**
     * @param shareBindings the restricted ports whose bindings may be pushed
     * @param shareLibraries those whose libraries may be pushed too; a final {@code *} stands for any ending
     */
    public SharingRule(LibraryLicences licences, List<String> shareBindings, List<String> shareLibraries) {
        this.licences = licences;
        this.shareBindings = shareBindings;
        this.shareLibraries = shareLibraries;
    }

    /** For a port's library, which links the {@code linked} ports. */
    public Optional<Message> againstLibrary(LibraryNeed need, Stream<InstalledPort> linked) {
        return mayShare(need) ? againstLinking(linked) : Optional.of(Message.of(restriction(need), howToShare(need)));
    }

    /** The JNI library holds code from the port's headers, and all of each library that is linked statically. */
    public Optional<Message> againstBindings(LibraryNeed need, Stream<InstalledPort> linked) {
        return mayShare(need) || shareBindings.contains(need.name())
                ? againstLinking(linked)
                : Optional.of(Message.of(
                        restriction(need),
                        howToShare(need),
                        ", or for its bindings alone ",
                        Hint.option("shareBindings", need.name())));
    }

    private Optional<Message> againstLinking(Stream<InstalledPort> linked) {
        return linked.flatMap(port -> againstLinking(port).stream()).findFirst();
    }

    private Optional<Message> againstLinking(InstalledPort port) {
        if (LibraryLicences.archives(port).isEmpty()) {
            return Optional.empty();
        } else if (!mayShare(port.need())) {
            return Optional.of(Message.of(
                    "it links " + port.name() + " statically, and " + restriction(port.need()),
                    howToShare(port.need())));
        }
        return LibraryLicences.notFree(port, licences.of(port, LibraryLicences.archives(port))).stream()
                .findFirst()
                .map(library -> Message.of("it links " + library.name() + " statically, which is not free software"));
    }

    private boolean mayShare(LibraryNeed need) {
        return need.portfile().isFree()
                || shareLibraries.stream()
                        .anyMatch(name -> name.endsWith("*")
                                ? need.name().startsWith(name.substring(0, name.length() - 1))
                                : need.name().equals(name));
    }

    private static String restriction(LibraryNeed need) {
        return need.name() + (need.portfile().eula() == null ? " is not redistributable" : " has a licence agreement");
    }

    private static Message howToShare(LibraryNeed need) {
        return Message.of("; if your team may share it, pass ", Hint.option("shareLibraries", need.name()));
    }
}
