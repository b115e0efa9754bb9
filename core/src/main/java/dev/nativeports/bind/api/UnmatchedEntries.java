package dev.nativeports.bind.api;

import dev.nativeports.api.Nearest;
import dev.nativeports.format.Wildcards;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Lexer;
import dev.nativeports.format.c.Macro;
import dev.nativeports.format.c.Token;
import dev.nativeports.port.portfile.BindingsSpec;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the entries of a port's {@code macros}, {@code skip} and {@code definitions} that have no effect on its headers. */
public final class UnmatchedEntries {
    private static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w*+");

    /** These are for the compiler's own headers and for the glue, which the port's headers need not include. */
    private static final Pattern NOT_FOR_THE_PORT = Pattern.compile("_.*|NATIVEPORTS_.*|NDEBUG");

    private final InterfaceAnalysis analysis;
    private final BindingsSpec spec;

    public UnmatchedEntries(InterfaceAnalysis analysis, BindingsSpec spec) {
        this.analysis = analysis;
        this.spec = spec;
    }

    /** {@code text} gives the content of a header by the preprocessor's name for it. */
    public List<Bindings.Unmatched> find(Function<String, String> text) {
        return Stream.of(macros(), skip(), definitions(text))
                .flatMap(Function.identity())
                .toList();
    }

    private Stream<Bindings.Unmatched> macros() {
        PortScope scope = analysis.scope();
        List<String> known = scope.unit().macros().values().stream()
                .filter(macro -> scope.owns(macro.origin()))
                .map(Macro::name)
                .toList();
        return spec.macros().stream().flatMap(entry -> {
            List<Token> tokens = new Lexer(entry).tokens();
            Optional<String> declared = scope.unit().fragment(tokens).map(CType.Parameter::name);
            String name = declared.orElseGet(() -> nameBeforeParameters(tokens));
            return declared.filter(known::contains).isPresent()
                    ? Stream.empty()
                    : Stream.of(unmatched("macros", entry, name, known));
        });
    }

    /** For a prototype that cannot be parsed, since it uses a type that the headers lack. */
    private static String nameBeforeParameters(List<Token> tokens) {
        return tokens.stream()
                .takeWhile(token -> !token.is("("))
                .map(Token::text)
                .reduce("", (before, last) -> last);
    }

    private Stream<Bindings.Unmatched> skip() {
        if (spec.skip().isEmpty()) {
            return Stream.empty();
        }
        PortScope scope = analysis.scope();
        Api api = analysis.api();
        List<String> known = Stream.of(
                        api.callables().keySet().stream(),
                        api.values().keySet().stream(),
                        api.constants().keySet().stream(),
                        api.skipped().stream().map(Bindings.Skipped::name),
                        scope.unit().typedefs().values().stream()
                                .filter(type -> scope.owns(type.origin()))
                                .map(CType.Named::name),
                        scope.unit().aggregates().stream()
                                .filter(type -> scope.owns(type.origin()))
                                .map(Aggregate::tag))
                .flatMap(Function.identity())
                .filter(name -> !name.isEmpty())
                .toList();
        return spec.skip().stream()
                .filter(entry -> known.stream()
                        .noneMatch(Wildcards.pattern(List.of(entry)).asMatchPredicate()))
                .map(entry -> new Bindings.Unmatched("skip", entry, nearestToPattern(entry, known)));
    }

    /** For a pattern such as {@code demo_*}, the start of each name is compared, and the answer is a pattern too. */
    private static @Nullable String nearestToPattern(String entry, List<String> known) {
        String stem = entry.replace("*", "");
        if (!entry.equals(stem + "*")) {
            return Nearest.to(stem, known).orElse(null);
        }
        List<String> starts = known.stream()
                .map(name -> name.substring(0, Math.min(name.length(), stem.length())))
                .distinct()
                .toList();
        // Nearest ignores case, so the starts with the entry's own case are tried first.
        boolean lower = stem.equals(stem.toLowerCase(Locale.ROOT));
        return Nearest.to(
                        stem,
                        starts.stream()
                                .filter(start -> lower == start.equals(start.toLowerCase(Locale.ROOT)))
                                .toList())
                .or(() -> Nearest.to(stem, starts))
                .map(start -> start + "*")
                .orElse(null);
    }

    private Stream<Bindings.Unmatched> definitions(Function<String, String> text) {
        if (spec.definitions().isEmpty()) {
            return Stream.empty();
        }
        Set<String> words = Stream.concat(
                        analysis.scope().unit().files().stream().map(text),
                        spec.definitions().stream().map(entry -> entry.replaceFirst("^[^=]*", "")))
                .flatMap(code -> WORD.matcher(code).results())
                .map(MatchResult::group)
                .collect(Collectors.toSet());
        return spec.definitions().stream().flatMap(entry -> {
            String name = entry.split("[=(]", 2)[0];
            return words.contains(name) || NOT_FOR_THE_PORT.matcher(name).matches()
                    ? Stream.empty()
                    : Stream.of(unmatched("definitions", entry, name, words));
        });
    }

    private static Bindings.Unmatched unmatched(String list, String entry, String name, Collection<String> known) {
        return new Bindings.Unmatched(
                list,
                entry,
                Nearest.to(name, known).filter(near -> !near.equals(name)).orElse(null));
    }
}
