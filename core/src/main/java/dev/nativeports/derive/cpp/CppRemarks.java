package dev.nativeports.derive.cpp;

import dev.nativeports.api.FilePosition;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.derive.draft.DerivationMessages;
import dev.nativeports.derive.headers.ChosenHeaders;
import dev.nativeports.derive.headers.CompileError;
import dev.nativeports.derive.headers.UnboundExports;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.derive.input.Requester;
import dev.nativeports.derive.install.LibraryHeaders;
import dev.nativeports.process.Machine;
import dev.nativeports.source.conda.CondaEntry;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Tells the requester of the C++ headers that do not compile. */
public final class CppRemarks {
    private static final int SHOWN = 4;

    private final DerivationInput input;
    private final LibraryHeaders own;
    private final DerivationMessages messages;
    private final Machine machine;

    public CppRemarks(DerivationInput input, LibraryHeaders own, DerivationMessages messages, Machine machine) {
        this.input = input;
        this.own = own;
        this.messages = messages;
        this.machine = machine;
    }

    /** For when nothing is left to bind, or a header that was asked for is lost. */
    public PortException failure(List<CompileError> errors) {
        return new UnboundExports(
                        own,
                        ChosenHeaders.unchecked(List.of()),
                        Set.of(),
                        input.explicit().requester(),
                        machine)
                .failure(errors.stream().map(this::inOwnCode).toList());
    }

    /**
     * Most large libraries have headers for other platforms and for optional dependencies, so a few get no warning.
     *
     * @param tried the headers that there were to choose from
     * @param main the header that is named like the library
     * @param grave whether a missing file is worth looking for in other packages
     */
    public void leftOut(Map<String, CompileError> refused, List<String> tried, Optional<String> main, boolean grave) {
        List<CompileError> notable = refused.values().stream()
                .filter(error -> input.origin().isOwnCode() || main.equals(Optional.of(error.header())))
                .toList();
        notable.stream()
                .limit(SHOWN)
                .forEach(error -> messages.warn(error.header() + " is not bound, since it does not compile as C++: "
                        + inOwnCode(error).text()));
        if (refused.size() > Math.min(SHOWN, notable.size())) {
            if (isMuch(refused.keySet(), tried)) {
                warnOfMany(refused.values(), tried.size());
            }
            messages.info("  left out, since they do not compile here: "
                    + brief(refused.keySet().stream().sorted().toList()));
        }
        refused.values().stream()
                .filter(error -> grave && error.isAtInclude(machine))
                .map(error -> new FilePosition(error.file(), error.line()))
                .distinct()
                .limit(SHOWN)
                .forEach(messages.failedIncludes()::add);
    }

    /** Whether they are most of the headers, or a quarter of those that declare exports. */
    private boolean isMuch(Set<String> lost, List<String> tried) {
        Set<Path> exporting =
                own.references().byDeclarer(own.graph().files(tried)).keySet();
        long costly = own.graph().files(List.copyOf(lost)).stream()
                .filter(exporting::contains)
                .count();
        return lost.size() * 2 > tried.size() || (costly > 0 && costly * 4 >= exporting.size());
    }

    /** One fault usually costs most of them, so that one is shown. */
    private void warnOfMany(Collection<CompileError> errors, int tried) {
        List<CompileError> alike = Collections.max(
                errors.stream()
                        .collect(Collectors.groupingBy(CompileError::text, TreeMap::new, Collectors.toList()))
                        .values(),
                Comparator.comparing(List::size));
        CompileError cause = alike.get(0);
        messages.warn(
                errors.size() + " of its " + tried
                        + " C++ headers are not bound, since they do not compile. The commonest cause, in "
                        + alike.size() + " of them, is " + inOwnCode(cause).text() + ". ",
                remedy(cause),
                ", or name the headers that you need with ",
                input.explicit().requester().setting("headers", "FIRST,SECOND"));
    }

    private Message remedy(CompileError cause) {
        Requester requester = input.explicit().requester();
        if (!cause.isAtInclude(machine)) {
            return Message.of("Give any macro that they demand with ", requester.setting("definitions", "NAME=VALUE"));
        }
        boolean packaged = !input.origin().aptPackages().isEmpty()
                || !input.origin().entries(CondaEntry.class).isEmpty();
        if (requester == Requester.REQUEST && packaged) {
            return Message.of("Add the package that has that file with ", requester.setting("packages", "PACKAGE"));
        }
        return Message.of(
                input.origin().isOwnCode()
                        ? "Add the port that has that file to the project"
                        : "Install the package that has that file");
    }

    /** The first few of a list that may have hundreds. */
    public static String brief(List<String> headers) {
        return headers.size() <= SHOWN + 1
                ? String.join(", ", headers)
                : String.join(", ", headers.subList(0, SHOWN)) + " and " + (headers.size() - SHOWN) + " more";
    }

    private CompileError inOwnCode(CompileError error) {
        return input.origin().ownCode().map(error::inOriginal).orElse(error);
    }
}
