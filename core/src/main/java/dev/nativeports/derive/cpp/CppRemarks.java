package dev.nativeports.derive.cpp;

import dev.nativeports.api.FilePosition;
import dev.nativeports.api.PortException;
import dev.nativeports.derive.draft.DerivationMessages;
import dev.nativeports.derive.headers.ChosenHeaders;
import dev.nativeports.derive.headers.CompileError;
import dev.nativeports.derive.headers.UnboundExports;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.derive.install.LibraryHeaders;
import dev.nativeports.process.Machine;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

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
     * Most large libraries have headers for other platforms and for optional dependencies, so those get no warning.
     *
     * @param main the header that is named like the library
     * @param grave whether a missing file is worth looking for in other packages
     */
    public void leftOut(Map<String, CompileError> refused, Optional<String> main, boolean grave) {
        List<CompileError> notable = refused.values().stream()
                .filter(error -> input.origin().isOwnCode() || main.equals(Optional.of(error.header())))
                .toList();
        notable.stream()
                .limit(SHOWN)
                .forEach(error -> messages.warn(error.header() + " is not bound, since it does not compile as C++: "
                        + inOwnCode(error).text()));
        if (refused.size() > Math.min(SHOWN, notable.size())) {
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
