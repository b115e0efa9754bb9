package dev.nativeports.derive.headers;

import dev.nativeports.format.c.TranslationUnit;
import dev.nativeports.format.scan.HeaderFiles;
import dev.nativeports.process.Commands;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads lists of headers as C++ of one standard. */
public final class CppTrialCompiler {
    private static final String SOURCE = "check.cpp";
    private static final Pattern LINE_MARKER = Pattern.compile("#(line)? [0-9]+ \".*");
    private static final Pattern PLACE = Pattern.compile("(.+?)[:(][0-9]+[:)].*");

    private final TrialCompiler compiler;
    private final String standard;

    /**
     * What the preprocessor made of a list.
     *
     * @param enteredBy by each file's real path, the header of the list that first led to it
     * @param withCode the headers of the list that bring more than macros
     * @param errors the first for each header. A missing file ends the run, so there may be more.
     */
    public record Expansion(Map<Path, String> enteredBy, Set<String> withCode, List<CompileError> errors) {}

    /** @param standard such as {@code c++17}. A later one in the libraries' flags goes before it. */
    public CppTrialCompiler(TrialCompiler compiler, String standard) {
        this.compiler = compiler;
        this.standard = compiler.flags().latestStandard(standard);
    }

    /** Those of these names that are on no search path. */
    public Set<String> missing(List<String> headers) {
        String source = IntStream.range(0, headers.size())
                .mapToObj(i ->
                        "#if !__has_include(<%s>)\n\"%s\"\n#endif\n".formatted(headers.get(i), TrialCompiler.mark(i)))
                .collect(Collectors.joining());
        return expanded(source)
                .out()
                .lines()
                .flatMap(line -> TrialCompiler.markIn(line).stream())
                .map(headers::get)
                .collect(Collectors.toSet());
    }

    /** This is much quicker than {@link #errors}, and finds missing files and {@code #error}. */
    public Expansion expand(List<String> headers) {
        Commands.Result result = expanded(TrialCompiler.marked(headers, "#line 1 \"%s\"\n"));
        List<StringBuilder> markers =
                headers.stream().map(header -> new StringBuilder()).collect(Collectors.toCollection(ArrayList::new));
        Set<String> withCode = new HashSet<>();
        int turn = 0;
        for (String line : result.out().lines().toList()) {
            if (LINE_MARKER.matcher(line).matches()) {
                turn = TrialCompiler.markIn(line).orElse(turn);
                markers.get(turn).append(line).append('\n');
            } else if (!line.isBlank() && !line.startsWith("#")) {
                withCode.add(headers.get(turn));
            }
        }
        Map<Path, String> enteredBy = enteredBy(markers, headers);
        // A part may refuse only when it is included again, from outside its umbrella.
        Collections.reverse(markers);
        Map<Path, String> lastEnteredBy = result.ok() ? Map.of() : enteredBy(markers, headers);
        Map<String, CompileError> first = new LinkedHashMap<>();
        for (String line : compiler.complaints(result)) {
            CompileError.parse(headers.get(turn), line)
                    .map(error -> TrialCompiler.markIn(error.file())
                            .map(headers::get)
                            .or(() -> HeaderFiles.named(error.file()).map(lastEnteredBy::get))
                            .map(error::ledToBy)
                            .orElse(error))
                    .ifPresent(error -> first.putIfAbsent(error.header(), error));
        }
        return new Expansion(enteredBy, withCode, compiler.explained(result, first.values()));
    }

    private static Map<Path, String> enteredBy(List<StringBuilder> markers, List<String> headers) {
        Map<Path, String> files = new LinkedHashMap<>();
        TrialCompiler.enteredBy(TranslationUnit.parse(String.join("", markers)), headers)
                .forEach((name, header) -> HeaderFiles.named(name).ifPresent(file -> files.putIfAbsent(file, header)));
        return files;
    }

    /** The first error that each header leads to, for a list that expands with none. */
    public List<CompileError> errors(List<String> headers, Expansion expansion) {
        String gap = "extern int nativeports_gap;\n#pragma message(\"%s\")\n";
        Commands.Result result = compiler.run(
                SOURCE,
                TrialCompiler.marked(headers, gap) + gap.formatted(TrialCompiler.mark(headers.size())),
                file -> compiler.cppLines().checkCxx(file, standard));
        Map<String, CompileError> first = new LinkedHashMap<>();
        List<String> said = compiler.complaints(result);
        int turn = 0;
        for (int i = 0; i < said.size(); i++) {
            Optional<Integer> mark = TrialCompiler.markIn(said.get(i));
            turn = mark.orElse(turn);
            if (turn == headers.size()) {
                lateError(said.subList(i, said.size()), headers, expansion)
                        .filter(any -> first.isEmpty())
                        .ifPresent(error -> first.put(error.header(), error));
                break;
            } else if (mark.isEmpty()) {
                CompileError.parse(headers.get(turn), said.get(i))
                        .ifPresent(error -> first.putIfAbsent(error.header(), error));
            }
        }
        return compiler.explained(result, first.values());
    }

    /** Templates are instantiated at the end of the file. Of the headers that the messages name, the last asked for that. */
    private static Optional<CompileError> lateError(List<String> said, List<String> headers, Expansion expansion) {
        String header = said.stream()
                .map(PLACE::matcher)
                .filter(Matcher::matches)
                .flatMap(place -> HeaderFiles.named(place.group(1)).map(expansion.enteredBy()::get).stream())
                .max(Comparator.comparing(headers::indexOf))
                .orElse(headers.get(headers.size() - 1));
        return said.stream()
                .flatMap(line -> CompileError.parse(header, line).stream())
                .findFirst();
    }

    private Commands.Result expanded(String source) {
        return compiler.run(SOURCE, source, file -> compiler.cppLines().expandCxx(file, standard));
    }
}
