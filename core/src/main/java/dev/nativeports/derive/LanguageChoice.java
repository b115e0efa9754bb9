package dev.nativeports.derive;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.derive.draft.DerivationMessages;
import dev.nativeports.derive.headers.ChosenHeaders;
import dev.nativeports.derive.headers.HeaderDeclarations;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.derive.input.ExplicitSettings;
import dev.nativeports.derive.install.ExportReferences;
import dev.nativeports.derive.install.LibraryHeaders;
import dev.nativeports.library.Library;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides whether a library is bound as C, as C++ or as both. Where it has a C API, that is the default. */
final class LanguageChoice {
    /** A C API has more functions than this, or else more than one for every so many of C++. */
    private static final int MOST_INCIDENTAL = 10;

    private static final int CPP_FOR_EACH_INCIDENTAL = 30;
    private static final Pattern OF_THE_LINKER = Pattern.compile("_(_bss_start|edata|end|init|fini)");

    private final InstallView inC;
    private final LibraryHeaders own;
    private final Set<String> exported;
    private final DerivationInput input;
    private final ExplicitSettings explicit;
    private final DerivationMessages messages;
    private final Supplier<CppAnalysis> analysis;
    private @Nullable CppAnalysis cpp;

    /** @param inC the install as C sees it */
    LanguageChoice(
            InstallView inC, DerivationInput input, DerivationMessages messages, Supplier<CppAnalysis> analysis) {
        this.inC = inC;
        this.own = inC.own();
        this.exported = inC.exported();
        this.input = input;
        this.explicit = input.explicit();
        this.messages = messages;
        this.analysis = analysis;
    }

    CppAnalysis cpp() {
        if (cpp == null) {
            cpp = analysis.get();
        }
        return cpp;
    }

    /** Whether trying its headers as C could only waste time, since the library exports nothing but C++. */
    boolean isPlainlyCpp() {
        return !exported.isEmpty()
                && exported.stream().allMatch(OF_THE_LINKER.asMatchPredicate().or(ExportReferences::isMangled))
                && cpp().outweighsC();
    }

    /** For when there is no compiler to ask. */
    boolean looksLikeCpp(List<String> headers) {
        return own.graph().reach(own.graph().files(headers)).stream()
                .filter(own::has)
                .anyMatch(own.graph()::isCxx);
    }

    /** Whether C cannot compile these headers because they, or the library, are for C++. */
    boolean explainsFailureOf(List<String> headers) {
        return mayHaveCpp()
                && ((explicit.headers().isEmpty() && cpp().outweighsC())
                        || headers.stream().anyMatch(cpp()::isCpp));
    }

    /** C gives way only where C++ is wanted and cannot be linked with it. */
    boolean keepsC(ChosenHeaders chosen, Library library) {
        return !(wantsAllCpp(chosen) && cpp().excludes(library));
    }

    /** What C++ adds to a C API: the headers that the request names, or else all that it has if that is wanted or the main thing. */
    Optional<CppAnalysis.Choice> besideC(
            Library library, List<Library> providers, ChosenHeaders chosen, Predicate<String> takesAsC) {
        List<String> added = explicit.addedHeaders().stream()
                .filter(header -> mayHaveCpp() && cpp().isCpp(header) && !takesAsC.test(header))
                .toList();
        if (wantsAllCpp(chosen) && !cpp().hasOwn(added)) {
            try {
                return Optional.of(cpp().besideC(forCpp(library, chosen), providers, chosen.names(), added));
            } catch (PortException e) {
                if (explicit.cpp() || !added.isEmpty() || e.kind() != ErrorKind.INVALID_REQUEST) {
                    throw e;
                }
                // Nobody asked for C++, and what C has may be all that the project uses.
                messages.warn(
                        "Its C++ API is not bound, since ",
                        e.summary(),
                        ". To see why, add ",
                        explicit.requester().setting("cpp", "true"));
            }
        } else if (!added.isEmpty()) {
            return Optional.of(cpp().choose(added, true, forCpp(library, chosen), providers));
        } else if (hasCppApi()) {
            messages.info(
                    "  it has a C++ API too, which is bound with ",
                    explicit.requester().setting("cpp", "true"));
        }
        return Optional.empty();
    }

    private Library forCpp(Library library, ChosenHeaders chosen) {
        return cpp().withItsModules(inC, library, chosen.names());
    }

    private boolean wantsAllCpp(ChosenHeaders chosen) {
        boolean checked = !chosen.declared().files().isEmpty();
        return explicit.cpp()
                || (explicit.headers().isEmpty() && checked && hasCppApi() && isIncidental(chosen.declared()));
    }

    /** Whether what C gets is no API of its own. The project's own functions are always meant. */
    private boolean isIncidental(HeaderDeclarations declared) {
        long functions = !exported.isEmpty()
                ? declared.exported().size()
                : declared.unit().declarations().values().stream()
                        .filter(each ->
                                each.defined() && each.origin().file().endsWith(".h") && declared.isAmong(each, own))
                        .count();
        return functions == 0
                || (!input.origin().isOwnCode()
                        && functions <= MOST_INCIDENTAL
                        && cpp().size() >= functions * CPP_FOR_EACH_INCIDENTAL);
    }

    private boolean hasCppApi() {
        return mayHaveCpp() && cpp().hasApi();
    }

    /** Reading the install as C++ takes time, which most C libraries are spared. */
    private boolean mayHaveCpp() {
        return exported.stream().anyMatch(ExportReferences::isMangled)
                || own.files().stream().anyMatch(own.graph()::isCxx);
    }
}
